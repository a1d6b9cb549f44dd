#include "base/base.h"

const char *out_of_memory_detail = "";

void out_of_memory(void)
{
    fprintf(stderr, "nvcc-cross: error: out of memory%s\n", out_of_memory_detail);
    exit(1);
}

void *allocate(size_t size)
{
    void *block = calloc(1, size ? size : 1);
    if (!block)
        out_of_memory();
    return block;
}
