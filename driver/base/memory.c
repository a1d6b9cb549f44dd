#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

void out_of_memory(void)
{
    fputs("nvcc-cross: error: out of memory\n", stderr);
    exit(1);
}

void *allocate(size_t size)
{
    void *block = calloc(1, size ? size : 1);
    if (!block)
        out_of_memory();
    return block;
}
