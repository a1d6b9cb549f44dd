/* The device side's variables, placed and kept as under nvcc. */
#pragma once

#include "base/strings.h"

/* `id` is the file's if the code is relocatable, and else null. */
struct strings with_nvcc_variables(struct strings lines, const char *id);
