/* Libraries, by the names that linkers give them. */
#pragma once

#include "binary/binary.h"
#include "target/catalogue.h"

/* The names that -l`name` may stand for, best first. */
struct strings library_file_names(const char *name, bool is_static);
/* The file that -l`name` finds first in those directories, or null. */
const char *library_in(struct strings directories, const char *name, bool is_static);
/* paths_matching(), for a directory that may hold thousands of libraries. */
struct strings library_files_in(const char *directory, const char *pattern);
/* Whether listing it takes longer than looking for a few names in it. */
bool is_large_directory(const char *directory);
/* libNAME.so, or libNAME.so.N where a package has no development link; null if neither is there. */
const char *shared_library_in(const char *directory, const char *name);
/* Such as libz.so and libz.so.1, and not ld.so.conf. */
bool is_named_like_library(const char *path);
