/* A toolkit of any layout, shown in NVIDIA's through symlinks. */
#pragma once

#include "probe/toolkit.h"
#include "store/tree.h"

/* Adds nvvm/, the tools under bin/, and under libexec/ the real nvcc with a profile that takes the tree
   for its toolkit. The profile expects include/ and lib/ under `target_folder`. */
void toolkit_view_add(struct tree *tree, const struct toolkit *toolkit, const char *target_folder);

/* Where that nvcc is, in a written tree. */
const char *toolkit_view_nvcc(const char *directory);

/* Links to CUDA's headers alone, for a directory that also holds the build machine's libc. */
struct tree cuda_headers_tree(const char *directory);

/* The same nvcc, with more lines in its profile, and scripts in front of its tools. */

/* All zeros if nothing is amended. */
struct amendment {
    struct strings lines; /* in which $(_HERE_) is the directory of `files` */
    struct tree files;
    struct strings tools; /* the names of those that `launcher` is to run */
    struct strings launcher;
};

/* The path to run it by, in place of `nvcc`. */
const char *amended_nvcc(const struct toolkit *toolkit, const char *nvcc, struct amendment amendment);
