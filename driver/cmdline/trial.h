/* A build system's question to the compiler, asked as a compile: it reads the answer, and shows nobody. */
#pragma once

#include "cmdline/invocation.h"

enum trial {
    NO_TRIAL,
    TRIAL_BY_STATUS,  /* autoconf, Meson, cc-rs and Makefiles: a flag is taken if the compile succeeds */
    TRIAL_BY_MESSAGE, /* CMake, which also reads what was printed, and passes all of the project's flags */
};

enum trial trial_of(const struct invocation *invocation);
