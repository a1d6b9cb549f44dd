/* Replaces or removes a board's folder, whole or not at all, and one run at a time. */
#pragma once

#include "target/saved.h"

struct update {
    const char *folder;
    const char *root;     /* the tree to fill. It has no symlinks, but may have files of a run that failed */
    const char *previous; /* the tree in use, which need not exist */
};

struct update folder_begin_update(const char *name);
/* Puts the tree and its rule in the place of the old ones, in one step. If they are the same, the old ones
   stay, so the time of the rule's file is that of the last change. */
void folder_commit(const struct update *update, const struct target *rule);

void folder_remove(const char *name);
