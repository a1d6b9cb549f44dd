/* The targets that --cross-from saved. docs/fetching.md describes their folders. */
#pragma once

#include "target/target.h"

/* In a copy of a board, beside the files of any sysroot. */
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

/* The content of SAVED_RULE. */
const char *saved_text(const struct target *rule);
