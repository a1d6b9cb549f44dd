/* The dependency files that a compile writes for make. They must not name what we may remove, and must name
   what the target's choices come from, so that a changed rule or board recompiles. */
#pragma once

#include "context/context.h"

/* Null if the command lists no dependencies. From here on, a list for the standard output is held back. */
const struct dependency_lists *dependency_lists_expect(const struct context *context,
                                                       const struct invocation *invocation);
/* Edits and releases them. `lists` may be null. */
void dependency_lists_finish(const struct dependency_lists *lists);
