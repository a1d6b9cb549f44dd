#include "binary/cubin.h"

#include "base/strings.h"
#include "base/version.h"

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
