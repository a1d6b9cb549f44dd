/* Finding systems among the rules. */
#pragma once

#include "target/shelf.h"
#include "target/system.h"

/* Also takes jp6 for the newest 6.x, and r36.4. Fails for an unknown name, with the nearest one.
   `place` is the rule that asked for it, or null. */
struct system *system_named(struct shelf *shelf, const char *name, const char *place);
/* The same, and fails if it does not go with that target. */
struct system *system_for(struct shelf *shelf, const struct target *target, const char *name,
                          const char *place);
/* The newest that lists `value` under `key`; null if there is none. */
struct system *system_listing(struct shelf *shelf, const char *key, const char *value);

/* Oldest first: those that are made for that board, or all for a null one. */
struct system *systems_of(struct shelf *shelf, const struct target *board);
/* Such as "jp5.1, jp6.0". */
const char *systems_names(const struct system *systems);
