/* A directory of generated files and symlinks, described as data before it is written. */
#pragma once

#include "base/base.h"

/* An empty tree is all zeros. */
struct tree {
    struct table *entries; /* relative path -> its content or target */
};

/* The first entry of a path wins. */
void tree_add_link(struct tree *tree, const char *path, const char *target);
void tree_add_bytes(struct tree *tree, const char *path, const UT_string *content);
void tree_add_text(struct tree *tree, const char *path, const char *text);
void tree_add_script(struct tree *tree, const char *path, const char *text);
/* `folder` may be null. */
void tree_add_tree(struct tree *tree, const char *folder, struct tree inner);

bool tree_entry_is_written(const struct table *entry, const char *directory);
bool tree_is_written(struct tree tree, const char *directory);
/* Writes what is missing or differs, each entry atomically. `mask` is taken from the modes of files. */
bool tree_write(struct tree tree, const char *directory, unsigned mask);

/* A directory with that content: in the cache, or else one that lasts for this run. */
const char *tree_cached(struct tree tree, const char *kind);

/* The path of one such file. */
const char *file_cached(const char *kind, const char *name, const char *text);

/* An archive with no members, for where a tool insists on one. */
#define EMPTY_ARCHIVE "!<arch>\n"
