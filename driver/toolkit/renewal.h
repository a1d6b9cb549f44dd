/* The files that a target's choices come from, and that can change: the user's rules, the record of what was
   fetched, and the rule of a copied board. What was built before such a change is out of date. */
#pragma once

#include "resolve/context.h"

/* Whether `path` lies in a fetched part. */
bool is_fetched(const char *path);
struct strings rule_sources(const struct rules *rules, const struct target *target);
/* Text that changes when one of them is written. Null if one is gone. */
const char *sources_stamp(struct strings sources);

/* Reads a toolkit directory as choices_read() does. It is first written again if it has an older format, or
 * if
 * --cross-exec keeps it and its sources have changed: a build tree may be built without --cross-exec. */
const struct choices *choices_read_renewed(const char *place);
