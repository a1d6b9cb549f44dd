/* The same nvcc, with more lines in its profile. */
#pragma once

#include "generate/tree.h"

struct amendment {
    struct strings lines; /* in which $(_HERE_) is the directory of `files` */
    struct tree files;
};

/* The path to run it by. */
const char *amended_nvcc(const char *nvcc, struct amendment amendment);
