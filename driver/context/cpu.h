/* The CPU that a toolkit directory chooses for builds that name no CPU. */
#pragma once

#include "context/context.h"

/* The flags by which a build names one, for is_one_of(). */
#define CPU_FLAGS "-mcpu=* -march=* -mtune=*"

/* The first of the board's CPUs that `compiler` knows. Null if there is none, or if the rule or the
   compiler names one itself. */
const char *board_cpu(const struct target *target, const struct compiler *compiler);
