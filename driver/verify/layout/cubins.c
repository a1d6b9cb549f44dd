#include "verify/layout/cubins.h"

#include <limits.h>
#include <lz4.h>
#include <zstd.h>

/* Neither format can pack tighter, so a header that claims more is damaged. */
enum { HIGHEST_RATIO = 1 << 15 };

static bool unpack(const struct image *image, const char *content, const struct cubin *cubin)
{
    size_t size = image->content.size;
    if (image->packing == PACKING_ZSTD)
        return ZSTD_decompress(cubin->bytes, cubin->size, content, size) == cubin->size;
    if (image->packing == PACKING_LZ4)
        return LZ4_decompress_safe(content, cubin->bytes, (int)size, (int)cubin->size) == (int)cubin->size;
    return image->packing == PACKING_NONE && extent_read(image->content, 0, cubin->bytes, cubin->size);
}

static void visit_image(const struct image *image, cubin_visitor *visit, void *state)
{
    if (image->gpu.form != GPU_SASS || image->unpacked_size > INT_MAX ||
        image->unpacked_size / HIGHEST_RATIO > image->content.size)
        return;
    struct cubin cubin = {.size = image->unpacked_size, .arch = (unsigned)image->gpu.number};
    cubin.bytes = allocate(cubin.size);
    if (unpack(image, image->content.bytes + image->content.start, &cubin))
        visit(&(struct cubin){.bytes = cubin.bytes + image->start, .size = image->size, .arch = cubin.arch},
              state);
    /* With debug information, each can take hundreds of megabytes. */
    free(cubin.bytes);
}

struct gpu_code cubin_unpacked(const struct image *image)
{
    static char packed[1 << 15];
    static char unpacked[sizeof packed];
    struct cubin cubin = {.bytes = unpacked, .size = image->unpacked_size};
    bool is_read = cubin.size <= sizeof unpacked && image->content.size <= sizeof packed &&
                   extent_read(image->content, 0, packed, image->content.size) &&
                   unpack(image, packed, &cubin);
    struct extent whole = {.bytes = unpacked, .size = is_read ? cubin.size : 0};
    return cubin_describe(extent_part(whole, image->start, image->size));
}

void cubins_visit(const void *section, size_t size, cubin_visitor *visit, void *state)
{
    struct fatbin *fatbins = NULL;
    fatbins_read((struct extent){.bytes = section, .size = size}, NULL, &fatbins);
    EACH (const struct fatbin, fatbin, fatbins)
        EACH (const struct image, image, fatbin->images)
            visit_image(image, visit, state);
}
