/* The files that a target's choices come from, and that can change: the user's rules, the record of what was
   fetched, and the rule of a copied board. What was built before such a change is out of date. */
#pragma once

#include "context/context.h"

/* Whether `path` lies in a fetched part. */
bool is_fetched(const char *path);
struct strings target_sources(const struct context *context);
/* Text that changes when one of them is written. Null if one is gone. */
const char *sources_stamp(struct strings sources);

/* Reads a toolkit directory as frozen_read() does. One that --cross-exec keeps is first written again if its
   sources have changed, since a build tree may be built without --cross-exec. */
const struct frozen *frozen_read_renewed(const char *place);
