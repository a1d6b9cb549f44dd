/* A range of bytes, in memory or in an open file. One in a file takes no memory, however large it is. */
#pragma once

#include "base/base.h"

struct extent {
    const char *bytes; /* null if it is in a file */
    int descriptor;
    uint64_t start;
    uint64_t size;
};

/* What lies beyond the end of `whole` is left out. */
struct extent extent_part(struct extent whole, uint64_t at, uint64_t size);
/* False unless all of it is there. */
bool extent_read(struct extent extent, uint64_t at, void *into, size_t size);
/* Reads its start into a buffer of `room` bytes, and ends that with a null. Returns the length. */
size_t extent_head(struct extent extent, char *into, size_t room);
