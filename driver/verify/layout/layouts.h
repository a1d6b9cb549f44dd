/* Whether host and device code agree on the types that pass between them, by their debug information. */
#pragma once

#include "base/base.h"

#define LAYOUT_FIX                                                                                           \
    "in a type that a kernel takes or points to, give each bit-field a name, use no long double, "           \
    "vector_size "                                                                                           \
    "or [[no_unique_address]], and let nothing depend on __CUDA_ARCH__"

struct layout_report {
    size_t kernels;             /* in the machine code that has debug information, once for each GPU */
    size_t kernels_compared;    /* of those; 0 means "cannot tell" */
    struct strings differences; /* a sentence for each type */
    bool moves_data;            /* one of them changes an offset, or the size of a parameter */
};

/* What cannot be read is not compared, and is never an error. */
struct layout_report layouts_compare(const char *object);
