#include "verify/facts.h"

#include "base/files.h"
#include "probe/binary.h"
#include "probe/cubin.h"
#include "probe/elf.h"

#include <sys/stat.h>

struct reader {
    int descriptor;
    unpacker *unpack;
    struct facts *all;
};

static void note_awaited_link(const struct symbol *symbol, void *is_awaited)
{
    *(bool *)is_awaited |= !symbol->is_defined && starts_with(symbol->name, "__cudaRegisterLinkedBinary");
}

/* Linked files keep the code that went into their device link, but never load it. */
static bool awaits_device_link(Elf *elf, const struct facts *facts)
{
    bool is_awaited = false;
    if (facts->kind == FILE_OBJECT)
        elf_each_symbol(elf, note_awaited_link, &is_awaited);
    return is_awaited;
}

/* libelf reads these whole. The largest libraries have a few megabytes of them. */
static bool is_oversized(const GElf_Shdr *header)
{
    GElf_Word type = header->sh_type;
    bool is_table = type == SHT_DYNAMIC || type == SHT_DYNSYM || type == SHT_GNU_verneed ||
                    type == SHT_GNU_versym || (type == SHT_STRTAB && header->sh_flags & SHF_ALLOC);
    return is_table && header->sh_size > 256 * MEBIBYTE;
}

static int read_api_level(struct extent section)
{
    struct {
        Elf32_Nhdr header;
        char owner[sizeof "Android"];
        int32_t level;
    } note;
    return extent_read(section, 0, &note, sizeof note) && note.header.n_namesz == sizeof note.owner
               ? note.level
               : 0;
}

static bool read_sections(Elf *elf, struct extent file, unpacker *unpack, struct facts *facts)
{
    size_t names = 0;
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header))
            return false;
        if (header.sh_type == SHT_NOBITS)
            continue;
        struct extent content = extent_part(file, header.sh_offset, header.sh_size);
        const char *name = elf_strptr(elf, names, header.sh_name);
        if (equal(name, ".note.android.ident"))
            facts->api_level = read_api_level(content);
        if (content.size != header.sh_size || is_oversized(&header) ||
            (equal(name, ".nv_fatbin") && !fatbins_read(content, unpack, &facts->fatbins)) ||
            (equal(name, "__nv_relfatbin") && !facts->unlinked && awaits_device_link(elf, facts) &&
             !fatbins_read(content, unpack, &facts->unlinked)))
            return false;
    }
    return true;
}

static void read_host_code(Elf *elf, const GElf_Ehdr *header, struct extent file, unpacker *unpack,
                           struct facts *facts)
{
    facts->cpu = binary_cpu_of(elf);
    if (header->e_machine == EM_ARM && header->e_flags & (EF_ARM_ABI_FLOAT_HARD | EF_ARM_ABI_FLOAT_SOFT))
        facts->float_abi = header->e_flags & EF_ARM_ABI_FLOAT_HARD ? FLOAT_HARD : FLOAT_SOFT;
    facts->kind = header->e_type == ET_REL   ? FILE_OBJECT
                  : header->e_type == ET_DYN ? FILE_LIBRARY
                                             : FILE_PROGRAM;
    uint64_t table_size = (uint64_t)header->e_shnum * header->e_shentsize;
    facts->is_damaged = extent_part(file, header->e_shoff, table_size).size != table_size ||
                        !read_sections(elf, file, unpack, facts);
    if (!header->e_shoff)
        facts->unread = "what it needs, as its section headers were stripped";
    if (facts->is_damaged)
        return;
    facts->has_fixed_address = header->e_type == ET_EXEC;
    facts->libc = libc_sign_in(elf);
    if (facts->kind != FILE_OBJECT)
        facts_read_needs(elf, file, facts);
}

static bool read_gpu_code(struct gpu_code code, struct facts *facts)
{
    if (!code.gpu.number)
        return false;
    struct image *image = BOXED(struct image, .gpu = code.gpu, .isa = code.isa);
    struct fatbin *fatbin = BOXED(struct fatbin, .release = code.release);
    DL_APPEND(fatbin->images, image);
    DL_APPEND(facts->fatbins, fatbin);
    return true;
}

/* False if it is no code. */
static bool read_code(Elf *elf, struct extent file, unpacker *unpack, struct facts *facts)
{
    GElf_Ehdr header;
    char magic[5];
    extent_head(file, magic, sizeof magic);
    if (gelf_getehdr(elf, &header)) {
        if (header.e_machine != EM_CUDA)
            read_host_code(elf, &header, file, unpack, facts);
        else if (!read_gpu_code(cubin_describe(file), facts))
            facts->unread = "what GPU it is for";
        else
            facts->is_damaged = header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize > file.size;
    } else if (equal(magic, ELFMAG)) {
        facts->is_damaged = true;
    } else if (equal(magic, FATBIN_MAGIC)) {
        facts->is_damaged = !fatbins_read(file, unpack, &facts->fatbins) || !facts->fatbins;
    } else if (equal(magic, "BC\xc0\xde")) {
        facts->kind = FILE_OBJECT;
        facts->unread = "what link-time optimisation will make of it";
    } else {
        return read_gpu_code(ptx_describe(file), facts);
    }
    return true;
}

static bool read_part(Elf *elf, const char *member, void *state)
{
    struct reader *reader = state;
    struct stat status = {0};
    fstat(reader->descriptor, &status);
    struct extent file = {.descriptor = reader->descriptor, .size = (uint64_t)status.st_size};
    const Elf_Arhdr *header = elf_getarhdr(elf);
    if (header)
        file = extent_part(file, (uint64_t)elf_getbase(elf), (uint64_t)header->ar_size);
    struct facts facts = {.kind = FILE_GPU_CODE};
    if (read_code(elf, file, reader->unpack, &facts)) {
        struct facts *kept = memcpy(NEW(struct facts), &facts, sizeof facts);
        kept->member = member ? format("%s", member) : NULL;
        DL_APPEND(reader->all, kept);
    }
    return true;
}

struct facts *facts_read(const char *path, unpacker *unpack)
{
    struct reader reader = {.unpack = unpack};
    if (!elf_visit_unmapped(path, read_part, &reader, &reader.descriptor)) {
        struct facts *rest = BOXED(struct facts, .kind = FILE_OBJECT, .is_damaged = true);
        DL_APPEND(reader.all, rest);
    }
    return reader.all;
}
