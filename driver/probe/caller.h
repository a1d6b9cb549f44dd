/* The processes that started this one. ccache, sccache, clang, make and ninja set no variable that tells
   their children who runs them, and in which run, so for these alone we go by the names of processes. */
#pragma once

#include "base/strings.h"

struct caller {
    const char *program;
    struct strings argv;
    long process;
};

/* The nearest whose program is one of `names`, a list for is_one_of(); or null. */
const struct caller *caller_named(const char *names);
/* The file name of the program that started us; "" if that cannot be told. */
const char *caller_name(void);

/* Text that names this process, and no later one with its number. */
const char *own_run(void);
const char *run_of(long process);
/* The same for the outermost make or ninja of the build that we are a step of; null if there is none. */
const char *build_tool_run(void);
