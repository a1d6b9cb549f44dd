/* Floats become integers as under nvcc, also where C++ leaves the result undefined. */
#pragma once

#include "base/strings.h"

/* For IR that has yet to be optimised, from -fno-strict-float-cast-overflow. */
struct strings with_nvcc_conversions(struct strings lines);
