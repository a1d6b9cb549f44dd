/* clang's OpenMP code runs only on LLVM's libomp. Every release of that will do, also for gcc's code, so a
 * clang that was installed without one borrows what is there. */
#pragma once

#include "resolve/context.h"

/* A folder for -L with a libomp.so for the target; empty if there is none to be had. */
struct tree borrowed_libomp(const struct context *context);
