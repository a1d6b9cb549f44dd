/* The files and directories that a command names, however it spells them. */
#pragma once

#include "cmdline/invocation.h"

/* That of -I, -L, -include or their kin, or an input of the link; else null. */
const char *item_path(const struct item *item);
void item_set_path(struct item *item, const char *path);
/* Puts an option of the same kind with another directory before `item`, and returns it. */
struct item *item_precede(struct invocation *invocation, struct item *item, const char *directory);
