#include "probe/fatbin.h"

#define FATBIN_MAGIC 0xba55ed50U

enum { KIND_PTX = 1, KIND_SASS = 2, KIND_LTO = 8 };
enum { FLAG_THIS_GPU_ONLY = 1 << 20, FLAG_FAMILY = 1 << 21 };

/* Both are little-endian, like every CPU that CUDA runs on. */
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
    uint32_t before_arch[3];
    uint32_t arch;
    uint32_t before_flags[2];
    uint64_t flags;
};

static bool fits(uint64_t header_size, uint64_t content_size, size_t least, size_t room)
{
    return header_size >= least && header_size <= room && content_size <= room - header_size;
}

static bool read_images(const char *bytes, size_t size, struct gpu_list **gpus)
{
    struct image_header image;
    for (size_t at = 0; at < size; at += image.header_size + image.content_size) {
        if (size - at < sizeof image)
            return false;
        memcpy(&image, bytes + at, sizeof image);
        if (!fits(image.header_size, image.content_size, sizeof image, size - at))
            return false;
        bool is_code = image.kind == KIND_PTX || image.kind == KIND_SASS || image.kind == KIND_LTO;
        if (!is_code || image.arch < 10 || image.arch > 999)
            continue;
        struct gpu gpu = {.number = (int)image.arch};
        gpu.form = image.kind == KIND_SASS ? GPU_SASS : image.kind == KIND_PTX ? GPU_PTX : GPU_LTO;
        if (image.flags & (FLAG_THIS_GPU_ONLY | FLAG_FAMILY))
            gpu.suffix = image.flags & FLAG_THIS_GPU_ONLY ? 'a' : 'f';
        gpu_list_add(gpus, gpu);
    }
    return true;
}

bool fatbin_read(const void *section, size_t size, struct gpu_list **gpus)
{
    const char *bytes = section;
    struct container_header header;
    for (size_t at = 0; size - at >= sizeof header;) {
        memcpy(&header, bytes + at, sizeof header);
        if (header.magic != FATBIN_MAGIC) {
            at++; /* the linker pads between the fatbins of merged objects */
            continue;
        }
        if (!fits(header.header_size, header.content_size, sizeof header, size - at) ||
            !read_images(bytes + at + header.header_size, header.content_size, gpus))
            return false;
        at += header.header_size + header.content_size;
    }
    return true;
}
