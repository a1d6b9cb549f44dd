/* The same nvcc, with more lines in its profile, and scripts in front of its tools. */
#pragma once

#include "generate/tree.h"
#include "probe/toolkit.h"

/* All zeros if nothing is amended. */
struct amendment {
    struct strings lines; /* in which $(_HERE_) is the directory of `files` */
    struct tree files;
    struct strings tools; /* the names of those that `launcher` is to run */
    struct strings launcher;
};

/* The path to run it by, in place of `nvcc`. */
const char *amended_nvcc(const struct toolkit *toolkit, const char *nvcc, struct amendment amendment);
