/* What -mcpu=native and its like mean in a cross build. */
#pragma once

#include "context/context.h"

/* The flag that means the board's CPU, as far as the compiler knows it, in place of `flag`. Null if that is
   no flag with "native", or if the target has no known CPU. */
const char *flag_for_board_cpu(const struct context *context, const char *flag);
