/* nvcc removes its temporary files before it ends. We keep a link to those that have something to tell. */
#pragma once

#include "base/process.h"

/* Runs a command whose TMPDIR is the scratch directory. The links go into `folder`. One can be missed. */
int run_keeping_intermediates(const struct command *command, struct watch watch, const char *folder);
/* The files in `folders` whose names end that way. */
struct strings intermediates_in(struct strings folders, const char *ending);
