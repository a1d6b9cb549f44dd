/* What --cross-fetch keeps in the store. A part never changes once it is there, and counts only from the
   moment that a target's record names it. docs/fetching.md has the layout. */
#pragma once

#include "store/fetch_record.h"

struct strings store_targets(void);
/* Without the parts whose files are gone. Null if nothing was fetched for that target. */
struct fetched *store_read(const char *target);
const char *store_record_file(const char *target);
const char *part_directory(const struct part *part);
/* The toolkit, compiler or library itself. Null for null. */
const char *part_path(const struct part *part);

/* The rest need store_lock(). */
/* An empty directory in the store, which goes when the run ends. */
const char *store_staging(void);
/* Moves in the parts that are in `staging`, if that is given, and then replaces the record if it differs. */
void store_commit(const struct fetched *fetched, const char *staging);
void store_remove(const char *target);
