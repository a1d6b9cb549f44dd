/* The dependency files that a compile writes for make. They must not name what we may remove, and must name
   what the target's choices come from, so that a changed rule or board recompiles. */
#pragma once

#include "resolve/context.h"

/* Null if the command lists no dependencies. The other functions take null too. */
const struct dependency_lists *dependency_lists_of(const struct context *context,
                                                   const struct invocation *invocation);
bool dependency_lists_are_printed(const struct dependency_lists *lists);
/* Edits what a step has written: the files, or else `printed`, its standard output. */
void dependency_lists_edit(const struct dependency_lists *lists, UT_string *printed);
