/* Reading and writing whole files. Functions that can fail leave the cause in errno. */
#pragma once

#include "base/text.h"

#include <sys/stat.h>

#define MEBIBYTE ((size_t)1 << 20)

/* Null if the file cannot be read or is larger than `limit` (EFBIG). */
UT_string *read_file(const char *path, size_t limit);

/* The same as a string. */
const char *read_text(const char *path, size_t limit);
/* For large files that are only looked through. It is empty if the file cannot be read. */
struct mapping {
    const char *bytes; /* not null-terminated */
    size_t size;
};
struct mapping map_file(const char *path);
void unmap_file(struct mapping file);

/* A file that the user wrote, without its byte order mark. Fails with a message that calls it `what`. */
const char *read_user_text(const char *path, const char *what, size_t limit);

/* Both create the parent directories, and replace `path` atomically. */
bool write_file(const char *path, const void *bytes, size_t size, mode_t mode);
bool write_link(const char *path, const char *target);
/* As write_file(), for text that a step needs. It fails if it cannot. */
void write_text(const char *path, const char *text);
/* As write_file(), for a file of the user's, which keeps its mode and owner, and the symlinks that lead to
   it. */
bool rewrite_user_file(const char *path, const char *text);

/* Whether the file has exactly that text. */
bool file_holds(const char *path, const char *text);

/* Fails if both name one regular file. `output` may be null. */
void refuse_overwriting(const char *output, const char *input);

/* Calls `visit` for all below `root`, each directory before its content, and follows no link. Its paths start
   with `root`. It may return false to pass over a directory's content. */
typedef bool visitor(const char *path, const struct stat *status, void *state);
void walk_tree(const char *root, visitor *visit, void *state);
/* The room that it takes, as text. */
const char *tree_size(const char *root);
const char *size_text(uint64_t bytes);

bool make_directories(const char *path, mode_t mode);
void remove_tree(const char *path);
/* Puts `staged` in the place of `path`, in one step where the file system can. The old one ends up at
   `staged`, or beside it. */
bool replace_directory(const char *path, const char *staged);
/* Waits for other runs, after printing `waiting`, which may be null. Returns the lock, or -1. Our children
   inherit it, so it holds even if we alone are killed. */
int lock_directory(const char *path, const char *waiting);
void unlock_directory(int lock);
