#include "binary/gpu_code.h"

#include <elf.h>

/* The notes come early, and an empty cubin has about ten sections. */
enum { MOST_SECTIONS = 32, FIRST_ABI_WITH_NOTES = 8 };

static int release_in_note(struct extent note)
{
    char text[256];
    size_t length = extent_head(note, text, sizeof text);
    const char *found = memmem(text, length, ", release ", strlen(", release "));
    return found ? version_parse(found + strlen(", release ")) : 0;
}

/* Not with libelf, which would need all of the cubin in memory. */
static void read_sections(struct extent cubin, const Elf64_Ehdr *header, struct gpu_code *code)
{
    Elf64_Shdr sections[MOST_SECTIONS];
    size_t count = header->e_shnum < MOST_SECTIONS ? header->e_shnum : MOST_SECTIONS;
    if (header->e_shstrndx >= count ||
        !extent_read(cubin, header->e_shoff, sections, count * sizeof *sections))
        return;
    code->is_empty = count == header->e_shnum;
    for (const Elf64_Shdr *section = sections; section < sections + count; section++) {
        if (section->sh_type == SHT_NOTE && !code->release)
            code->release = release_in_note(extent_part(cubin, section->sh_offset, section->sh_size));
        if (!code->is_empty || !(section->sh_flags & SHF_ALLOC) || !section->sh_size)
            continue;
        char name[32];
        uint64_t at = sections[header->e_shstrndx].sh_offset + section->sh_name;
        extent_head(extent_part(cubin, at, sizeof name), name, sizeof name);
        code->is_empty = starts_with(name, ".nv.shared.reserved");
    }
}

struct gpu_code cubin_describe(struct extent cubin)
{
    Elf64_Ehdr header;
    struct gpu_code code = {0};
    if (!extent_read(cubin, 0, &header, sizeof header) || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        header.e_machine != EM_CUDA || header.e_ident[EI_CLASS] != ELFCLASS64)
        return code;
    bool has_notes = header.e_ident[EI_ABIVERSION] >= FIRST_ABI_WITH_NOTES;
    code.gpu.form = GPU_SASS;
    code.gpu.number = (int)(header.e_flags >> (has_notes ? 8 : 0) & 0xff);
    code.gpu.suffix = header.e_flags & (has_notes ? 0x8 : 0x800) ? 'a' : 0;
    if (!has_notes && header.e_version >= 10 && header.e_version < 1000)
        code.release = VERSION((int)header.e_version / 10, (int)header.e_version % 10);
    read_sections(cubin, &header, &code);
    return code;
}

struct gpu_code ptx_describe(struct extent text)
{
    char head[2048] = "\n";
    extent_head(text, head + 1, sizeof head - 1);
    const char *version = after_marker(head, "\n.version ");
    const char *target = after_marker(version, "\n.target ");
    struct gpu_code code = {0};
    if (target && gpu_parse(slice(target, strcspn(target, "," BLANKS)), &code.gpu)) {
        code.gpu.form = GPU_PTX;
        code.isa = version_parse(version);
    }
    return code;
}

enum { KIND_PTX = 1, KIND_SASS = 2, KIND_LTO = 8, KIND_TILE_IR = 128, KIND_CONCATENATED = 256 };
enum { FLAG_ZLIB = 1 << 12, FLAG_LZ4 = 1 << 13, FLAG_ZSTD = 1 << 15 };
enum { FLAG_THIS_GPU_ONLY = 1 << 20, FLAG_FAMILY = 1 << 21 };
/* nvcc's empty cubin is smaller than this, and one with a kernel is larger. */
enum { SMALLEST_CUBIN = 2000 };

/* Both are little-endian, like every CPU that CUDA runs on. */
struct container_header {
    char magic[4];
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
    uint32_t before_isa;
    uint16_t isa_minor;
    uint16_t isa_major;
    uint32_t arch;
    uint32_t before_flags[2];
    uint64_t flags;
    uint64_t before_unpacked_size; /* old headers end before this */
    uint64_t unpacked_size;
};

/* Follows the header of a concatenated entry. Then come the headers of its members, whose `header_size` is
   where each starts in the unpacked content. */
struct member_list {
    uint32_t count;
    uint32_t size;
};

#define SHORTEST_HEADER offsetof(struct image_header, before_unpacked_size)

static bool fits(uint64_t header_size, uint64_t content_size, size_t least, uint64_t room)
{
    return header_size >= least && header_size <= room && content_size <= room - header_size;
}

static struct image content_of(const struct image_header *header, struct extent content)
{
    struct image image = {.content = content, .unpacked_size = content.size};
    if (header->flags & (FLAG_ZLIB | FLAG_LZ4 | FLAG_ZSTD)) {
        image.packing = header->flags & FLAG_ZSTD  ? PACKING_ZSTD
                        : header->flags & FLAG_LZ4 ? PACKING_LZ4
                                                   : PACKING_OTHER;
        image.content = extent_part(content, 0, header->packed_size);
        image.unpacked_size = header->header_size >= sizeof *header ? header->unpacked_size : 0;
    }
    image.size = image.unpacked_size;
    return image;
}

static void add_image(struct fatbin *fatbin, const struct image_header *header, struct image content)
{
    bool is_code = header->kind == KIND_PTX || header->kind == KIND_SASS || header->kind == KIND_LTO;
    if (!is_code || header->arch < 10 || header->arch > 999) {
        *(header->kind == KIND_TILE_IR ? &fatbin->has_tile_ir : &fatbin->has_unknown) = true;
        return;
    }
    struct image *image = COPY(struct image, &content);
    image->gpu.number = (int)header->arch;
    image->gpu.form = header->kind == KIND_SASS ? GPU_SASS : header->kind == KIND_PTX ? GPU_PTX : GPU_LTO;
    if (header->flags & (FLAG_THIS_GPU_ONLY | FLAG_FAMILY))
        image->gpu.suffix = header->flags & FLAG_THIS_GPU_ONLY ? 'a' : 'f';
    if (header->kind == KIND_PTX)
        image->isa = VERSION(header->isa_major, header->isa_minor % 1000);
    DL_APPEND(fatbin->images, image);
}

/* The members' headers do not state their length, so the next is the first that starts where the last
   ended. */
static void add_members(struct fatbin *fatbin, const struct image_header *entry, struct extent headers,
                        struct image content)
{
    struct member_list list = {0};
    extent_read(headers, sizeof *entry, &list, sizeof list);
    uint32_t found = 0;
    uint64_t end = 0;
    struct image_header member;
    for (uint64_t at = sizeof *entry + sizeof list;
         found < list.count && extent_read(headers, at, &member, sizeof member); at += 8) {
        if (member.version != entry->version ||
            !fits(member.header_size, member.content_size, end, content.unpacked_size) ||
            member.header_size - end >= 8)
            continue;
        content.start = member.header_size;
        content.size = member.content_size;
        fatbin->fingerprint = fatbin->fingerprint * 31 + fingerprint(&member, SHORTEST_HEADER);
        add_image(fatbin, &member, content);
        end = content.start + content.size;
        found++;
    }
    fatbin->has_unknown |= !found || found < list.count;
}

static bool read_images(struct extent images, struct fatbin *fatbin)
{
    for (uint64_t at = 0; at < images.size;) {
        struct image_header header = {0};
        uint64_t room = images.size - at;
        if (!extent_read(images, at, &header, room < sizeof header ? SHORTEST_HEADER : sizeof header) ||
            !fits(header.header_size, header.content_size, SHORTEST_HEADER, room))
            return false;
        fatbin->fingerprint = fatbin->fingerprint * 31 + fingerprint(&header, SHORTEST_HEADER);
        struct image content =
            content_of(&header, extent_part(images, at + header.header_size, header.content_size));
        if (header.kind == KIND_CONCATENATED)
            add_members(fatbin, &header, extent_part(images, at, header.header_size), content);
        else
            add_image(fatbin, &header, content);
        at += header.header_size + header.content_size;
    }
    return true;
}

/* Code may be compiled for some GPUs only, so one empty cubin does not speak for the others. */
static void read_cubins(struct fatbin *fatbin, unpacker *unpack)
{
    fatbin->is_empty = !fatbin->images && !fatbin->has_unknown && !fatbin->has_tile_ir;
    EACH (const struct image, image, fatbin->images) {
        if (image->gpu.form != GPU_SASS)
            continue;
        struct gpu_code code = !image->packing
                                   ? cubin_describe(extent_part(image->content, image->start, image->size))
                               : unpack ? unpack(image)
                                        : (struct gpu_code){0};
        fatbin->may_be_empty = !code.gpu.number && image->packing && image->size < SMALLEST_CUBIN;
        fatbin->release = code.release ? code.release : fatbin->release;
        fatbin->is_empty = code.is_empty;
        if (!code.is_empty)
            return;
    }
}

/* The linker pads between the fatbins of merged objects. */
static uint64_t next_container(struct extent section, uint64_t at)
{
    char block[512];
    for (size_t length;
         (length = extent_head(extent_part(section, at, UINT64_MAX), block, sizeof block)) >= 4;
         at += length - 3) {
        const char *found = memmem(block, length, FATBIN_MAGIC, 4);
        if (found)
            return at + (size_t)(found - block);
    }
    return section.size;
}

/* Returns its size, or 0 if it is cut short. */
static uint64_t read_container(struct extent rest, unpacker *unpack, struct fatbin *fatbin)
{
    struct container_header header;
    if (!extent_read(rest, 0, &header, sizeof header) ||
        !fits(header.header_size, header.content_size, sizeof header, rest.size))
        return 0;
    if (header.version != 1)
        fatbin->has_unknown = true;
    else if (!read_images(extent_part(rest, header.header_size, header.content_size), fatbin))
        return 0;
    read_cubins(fatbin, unpack);
    return header.header_size + header.content_size;
}

bool fatbins_read(struct extent section, unpacker *unpack, struct fatbin **fatbins)
{
    for (uint64_t at = 0, size;
         (at = next_container(section, at)) + sizeof(struct container_header) <= section.size; at += size) {
        struct fatbin *fatbin = NEW(struct fatbin);
        DL_APPEND(*fatbins, fatbin);
        size = read_container(extent_part(section, at, UINT64_MAX), unpack, fatbin);
        if (!size)
            return false;
    }
    return true;
}

uint64_t fatbin_read_first(struct extent data, unpacker *unpack, struct fatbin **fatbins)
{
    struct fatbin read = {0};
    uint64_t size = read_container(data, unpack, &read);
    if (!size || !read.images)
        return 0;
    struct fatbin *fatbin = COPY(struct fatbin, &read);
    DL_APPEND(*fatbins, fatbin);
    return size;
}

bool fatbin_of_code(struct gpu_code code, struct fatbin **fatbins)
{
    if (!code.gpu.number)
        return false;
    struct image *image = BOXED(struct image, .gpu = code.gpu, .isa = code.isa);
    struct fatbin *fatbin = BOXED(struct fatbin, .release = code.release);
    DL_APPEND(fatbin->images, image);
    DL_APPEND(*fatbins, fatbin);
    return true;
}

void fatbin_gpus(const struct fatbin *fatbin, struct gpu_list **gpus)
{
    EACH (const struct image, image, fatbin->images)
        gpu_list_add(gpus, image->gpu);
}

void fatbin_possible_gpus(const struct fatbin *fatbin, struct gpu_list **gpus)
{
    fatbin_gpus(fatbin, gpus);
    if (fatbin->has_unknown)
        gpu_list_add(gpus, (struct gpu){GPU_UNKNOWN, 0, 0});
}
