/* What a piece of GPU code says of itself: a cubin in its ELF headers, and PTX in its first lines. */
#pragma once

#include "binary/extent.h"
#include "target/gpu.h"

struct gpu_code {
    struct gpu gpu; /* number 0 if it is neither */
    int isa;        /* the version of PTX */
    int release;    /* of the CUDA that made a cubin; 0 if it does not say */
    bool is_empty;  /* a cubin with no kernel and no variable */
};

struct gpu_code cubin_describe(struct extent cubin);
struct gpu_code ptx_describe(struct extent text);
