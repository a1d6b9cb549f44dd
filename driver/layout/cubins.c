#include "layout/cubins.h"

#include "base/memory.h"

#include <limits.h>
#include <lz4.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define FATBIN_MAGIC 0xba55ed50U

enum { KIND_SASS = 2 };
enum { FLAG_LZ4 = 1 << 13, FLAG_ZSTD = 1 << 15 };
/* Neither format can pack tighter, so a header that claims more is damaged. */
enum { HIGHEST_RATIO = 1 << 15 };

struct container_header {
    uint32_t magic;
    uint16_t version;
    uint16_t header_size;
    uint64_t content_size;
};

struct image_header {
    uint16_t kind;
    uint16_t version;
    uint32_t header_size;
    uint64_t content_size;
    uint32_t packed_size; /* the content without its padding */
    uint32_t before_arch[2];
    uint32_t arch;
    uint32_t before_flags[2];
    uint64_t flags;
    uint64_t before_unpacked_size;
    uint64_t unpacked_size;
};

static bool fits(uint64_t header_size, uint64_t content_size, size_t least, size_t room)
{
    return header_size >= least && header_size <= room && content_size <= room - header_size;
}

static bool unpack(const struct image_header *image, const char *content, const struct cubin *cubin)
{
    if (image->flags & FLAG_ZSTD)
        return ZSTD_decompress(cubin->bytes, cubin->size, content, image->packed_size) == cubin->size;
    if (image->flags & FLAG_LZ4)
        return LZ4_decompress_safe(content, cubin->bytes, (int)image->packed_size, (int)cubin->size) ==
               (int)cubin->size;
    memcpy(cubin->bytes, content, cubin->size);
    return true;
}

static void visit_image(const struct image_header *image, const char *content, cubin_visitor *visit,
                        void *state)
{
    bool is_packed = image->flags & (FLAG_LZ4 | FLAG_ZSTD);
    if (is_packed && (image->packed_size > image->content_size || image->unpacked_size > INT_MAX ||
                      image->unpacked_size / HIGHEST_RATIO > image->packed_size))
        return;
    struct cubin cubin = {.size = is_packed ? image->unpacked_size : image->content_size,
                          .arch = image->arch};
    cubin.bytes = allocate(cubin.size);
    if (unpack(image, content, &cubin))
        visit(&cubin, state);
    /* With debug information, each can take hundreds of megabytes. */
    free(cubin.bytes);
}

static void visit_images(const char *bytes, size_t size, cubin_visitor *visit, void *state)
{
    struct image_header image;
    for (size_t at = 0; size - at >= sizeof image; at += image.header_size + image.content_size) {
        memcpy(&image, bytes + at, sizeof image);
        if (!fits(image.header_size, image.content_size, sizeof image, size - at))
            return;
        if (image.kind == KIND_SASS)
            visit_image(&image, bytes + at + image.header_size, visit, state);
    }
}

void cubins_visit(const void *section, size_t size, cubin_visitor *visit, void *state)
{
    const char *bytes = section;
    struct container_header header;
    for (size_t at = 0; size - at >= sizeof header;) {
        memcpy(&header, bytes + at, sizeof header);
        if (header.magic != FATBIN_MAGIC) {
            at++; /* the linker pads between the fatbins of merged objects */
            continue;
        }
        if (!fits(header.header_size, header.content_size, sizeof header, size - at))
            return;
        visit_images(bytes + at + header.header_size, header.content_size, visit, state);
        at += header.header_size + header.content_size;
    }
}
