/* clang reads a CUDA source once for each side, and each may include other headers. This merges their
   dependency files into one, in the layout that nvcc writes and FindCUDA reads. */
#pragma once

#include "base/strings.h"

struct dependency_merge {
    struct strings inputs;
    const char *target;
    const char *output; /* null for standard output */
    bool has_phony_targets;
};

/* The action of a step; takes a struct dependency_merge. */
void merge_dependencies(const void *argument);
