/* A build system's question to the compiler, asked as a compile: it reads the answer, and shows nobody. */
#pragma once

#include "cmdline/invocation.h"

/* Set by the config.site of --cross-exec, to the flags that configure was given. */
#define GIVEN_FLAGS_VARIABLE "NVCC_CROSS_GIVEN_FLAGS"
/* Set by toolchain.cmake, so it reaches what CMake runs while it configures, and not the build. */
#define CMAKE_TRIAL_VARIABLE "NVCC_CROSS_CMAKE_CONFIGURES"

bool is_trial(const struct invocation *invocation);
/* The CPU's flag of which a trial asks whether the compiler takes it; else null. */
const char *flag_on_trial(const struct invocation *invocation);
