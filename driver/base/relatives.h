/* The processes that started this one, and those that it has started. */
#pragma once

#include "base/base.h"

/* ccache, sccache, clang, make and ninja set no variable that tells their children who runs them, and in
   which run. For these alone we go by the names of processes. */
struct caller {
    const char *program;
    struct strings argv;
    pid_t process;
};

/* The nearest whose program is one of `names`, a list for is_one_of(); or null. */
const struct caller *caller_named(const char *names);
/* The file name of the program that started us; "" if that cannot be told. */
const char *caller_name(void);

/* Text that names this process, and no later one with its number. */
const char *own_run(void);
const char *run_of(pid_t process);
/* The same for the outermost make or ninja of the build that we are a step of; null if there is none. */
const char *build_tool_run(void);

/* nvcc passes no signal on, so this signals a child of ours and all that descend from it. It returns once
   they are gone, so that nothing writes after we clean up. Those that do not end soon are killed. */
void stop_with_descendants(pid_t child, int signal_number);
