/* Which optional features of an aarch64 CPU a file's code uses. */
#pragma once

#include "binary/extent.h"

/* Bits for the rows of `cpu_features`. `has_glibc` is for code that may hold glibc's own functions. */
unsigned instructions_read(struct extent code, bool has_glibc);
