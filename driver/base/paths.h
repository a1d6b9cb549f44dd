/* Path names, and questions to the file system about them. */
#pragma once

#include "base/strings.h"

const char *base_name(const char *path);
const char *directory_of(const char *path);
/* With its dot, or "". */
const char *suffix_of(const char *path);
const char *without_suffix(const char *path);
/* Keeps symlinks: compilers and nvcc read meaning from the name that they are run by. */
const char *absolute_path(const char *path);
/* Resolves symlinks, or is absolute_path() for a file that does not exist. */
const char *real_path(const char *path);
/* Null if `path` is no symlink. */
const char *link_target(const char *path);
/* By name alone; a directory is within itself. */
bool is_within(const char *path, const char *directory);

bool path_exists(const char *path);
bool is_file(const char *path);
/* `path` may be null. */
bool is_empty_file(const char *path);
bool is_directory(const char *path);
bool is_program(const char *path);
bool same_file(const char *a, const char *b);
bool is_one_of_files(const char *path, struct strings files);
/* Text that changes whenever the file is changed or replaced. */
const char *file_identity(const char *path);

/* Matches of `pattern` under `directory`, which is taken literally; highest version number first. */
struct strings paths_matching(const char *directory, const char *pattern);
/* `names` in `directory`, whether or not they exist. */
struct strings paths_under(const char *directory, struct strings names);
/* Null if none is a file. */
const char *first_file(struct strings paths);
/* Sorted, without "." and "..". */
struct strings directory_names(const char *directory);

/* The value of a variable, or null if it is unset or empty. */
const char *environment(const char *name);
/* $variable/nvcc-cross, else $HOME/fallback/nvcc-cross, else null. */
const char *xdg_directory(const char *variable, const char *fallback);

/* The folder of a toolkit directory that --cross-exec puts on PATH, with the target's tools under plain
   names. */
#define EXEC_FOLDER "nvcc-cross-exec"
/* PATH without those, so that g++ is this machine's. */
struct strings program_directories(void);
/* Makes that the PATH of the programs that we run: nvcc takes gcc from it. */
void leave_exec_folder(void);
/* An absolute path, or null. A name with a slash is not searched for on PATH. */
const char *find_program(const char *name);

/* The same, but it fails, and names the Debian package that has it and `what` needs it. */
const char *require_program(const char *name, const char *package, const char *what);

const char *own_path(void);
/* A file that is installed with us, found relative to the executable. */
const char *shipped_path(const char *name);
/* One of our other programs, such as `inspect`, which reads debug information and wheels. */
const char *helper_path(const char *name);

/* As many as the kernel follows in one path. */
enum { MOST_LINKS = 40 };
/* Where a link points; else null, with errno at ENOENT if nothing further on can exist. */
typedef const char *link_reader(const char *path, void *state);
/* Where `path` leads under `root`, which absolute links and ".." cannot leave. */
const char *follow_links(const char *root, const char *path, link_reader *read, void *state);
/* From the root, and without "." and "..", by name alone. */
const char *normal_path(const char *path);
/* An absolute path as people would type it here. */
const char *shown_path(const char *path);
