#include "verify/layout/cubins.h"

#include <limits.h>
#include <lz4.h>
#include <zstd.h>

/* Neither format can pack tighter, so a header that claims more is damaged. */
enum { HIGHEST_RATIO = 1 << 15 };

static bool decompress(const struct image *image, char *into)
{
    size_t size = image->content.size;
    size_t wanted = image->unpacked_size;
    if (image->packing == PACKING_NONE)
        return extent_read(image->content, 0, into, wanted);
    char *packed = allocate(size);
    bool is_done = extent_read(image->content, 0, packed, size) &&
                   (image->packing == PACKING_ZSTD
                        ? ZSTD_decompress(into, wanted, packed, size) == wanted
                        : LZ4_decompress_safe(packed, into, (int)size, (int)wanted) == (int)wanted);
    free(packed);
    return is_done;
}

static void visit_image(const struct image *image, cubin_visitor *visit, void *state)
{
    if (image->gpu.form != GPU_SASS || image->packing == PACKING_OTHER || image->unpacked_size > INT_MAX ||
        image->content.size > INT_MAX || image->unpacked_size / HIGHEST_RATIO > image->content.size)
        return;
    char *bytes = allocate(image->unpacked_size);
    if (decompress(image, bytes))
        visit(&(struct cubin){bytes + image->start, image->size, (unsigned)image->gpu.number}, state);
    /* With debug information, each can take hundreds of megabytes. */
    free(bytes);
}

static void describe(const struct cubin *cubin, void *code)
{
    *(struct gpu_code *)code = cubin_describe((struct extent){.bytes = cubin->bytes, .size = cubin->size});
}

struct gpu_code cubin_unpacked(const struct image *image)
{
    struct gpu_code code = {0};
    visit_image(image, describe, &code);
    return code;
}

void cubins_visit(const void *section, size_t size, cubin_visitor *visit, void *state)
{
    struct fatbin *fatbins = NULL;
    fatbins_read((struct extent){.bytes = section, .size = size}, NULL, &fatbins);
    EACH (const struct fatbin, fatbin, fatbins)
        EACH (const struct image, image, fatbin->images)
            visit_image(image, visit, state);
}
