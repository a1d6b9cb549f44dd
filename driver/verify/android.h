#pragma once

#include "verify/verdict.h"

judge judge_android;
