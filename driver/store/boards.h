/* The targets that --cross-from saved. docs/fetching.md describes their folders. */
#pragma once

#include "target/target.h"

/* In a board's folder: the copy in use, and in any copy, its tree and its rule. */
#define SAVED_CURRENT "current"
#define SAVED_ROOT "root"
#define SAVED_RULE "board.yaml"

/* Null for a name that no board can have. */
const char *saved_folder(const char *name);

/* The SAVED_RULE of the copy in use; null if there is none. */
const char *saved_rule_file(const char *name);
struct strings saved_names(void);
/* Also those whose first copy is unfinished. */
struct strings saved_folder_names(void);
/* Null if there is none of that name. */
struct record *saved_rule(const char *name);

/* Replaces or removes a board's folder, whole or not at all, and one run at a time. */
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
