#include "binary/extent.h"

struct extent extent_part(struct extent whole, uint64_t at, uint64_t size)
{
    at = at < whole.size ? at : whole.size;
    whole.start += at;
    whole.size = size < whole.size - at ? size : whole.size - at;
    return whole;
}

bool extent_read(struct extent extent, uint64_t at, void *into, size_t size)
{
    if (at > extent.size || size > extent.size - at)
        return false;
    if (!extent.bytes)
        return pread(extent.descriptor, into, size, (off_t)(extent.start + at)) == (ssize_t)size;
    memcpy(into, extent.bytes + extent.start + at, size);
    return true;
}

size_t extent_head(struct extent extent, char *into, size_t room)
{
    size_t length = extent.size < room ? extent.size : room - 1;
    length = extent_read(extent, 0, into, length) ? length : 0;
    into[length] = 0;
    return length;
}
