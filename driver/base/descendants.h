/* nvcc passes no signal on, so the processes that it started must be found and signalled one by one. */
#pragma once

#include <sys/types.h>

/* Signals a child of ours and all that descend from it, and returns once they are gone, so that nothing
   writes after we clean up. Those that do not end soon are killed. */
void stop_with_descendants(pid_t child, int signal_number);
