#include "binary/elf.h"

#include <ar.h>

/* A large file is read piece by piece, since each page of its mapping that is touched counts as memory. */
static struct extent content_of(Elf *elf, int descriptor)
{
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    if (size < 16 * MEBIBYTE)
        return (struct extent){.bytes = bytes ? bytes : "", .size = size};
    return (struct extent){.descriptor = descriptor, .start = (uint64_t)elf_getbase(elf), .size = size};
}

static bool visit_members(int descriptor, Elf *archive, elf_visitor *visit, void *state)
{
    int64_t end = SARMAG;
    struct stat status = {0};
    fstat(descriptor, &status);
    Elf *member;
    for (Elf_Cmd next = ELF_C_READ_MMAP; (member = elf_begin(descriptor, next, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        end = header ? elf_getbase(member) + header->ar_size : end;
        bool goes_on = !header || *header->ar_name == '/' || end > status.st_size ||
                       visit(member, content_of(member, descriptor), header->ar_name, state);
        next = elf_next(member);
        elf_end(member);
        if (!goes_on)
            return true;
    }
    /* Members are padded to an even length. */
    return status.st_size >= end && status.st_size <= end + 1;
}

struct thin_member {
    const char *name;
    elf_visitor *visit;
    void *state;
    bool goes_on;
};

static bool visit_thin_member(Elf *elf, struct extent content, const char *inner_name, void *state)
{
    struct thin_member *member = state;
    member->goes_on = member->visit(elf, content, inner_name ? inner_name : member->name, member->state);
    return member->goes_on;
}

/* libelf does not read thin archives, which only name their members; ar does. */
static bool visit_thin_archive(const char *path, elf_visitor *visit, void *state)
{
    const char *ar = find_program("ar");
    if (!ar)
        return true;
    struct captured listing = command_capture(STRINGS(ar, "t", absolute_path(path)), "", PROBE_SECONDS);
    struct thin_member member = {.visit = visit, .state = state, .goes_on = listing.status == 0};
    EACH_STRING (name, strings_split(listing.text, "\n")) {
        member.name = name;
        if (member.goes_on && !ends_with(name, ".a"))
            elf_visit(name, visit_thin_member, &member);
    }
    return listing.status == 0;
}

bool elf_visit(const char *path, elf_visitor *visit, void *state)
{
    int descriptor = is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return true;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    char magic[SARMAG + 1] = "";
    bool is_whole = pread(descriptor, magic, SARMAG, 0) >= 0;
    if (equal(magic, "!<thin>\n"))
        is_whole = visit_thin_archive(path, visit, state);
    else if (elf_kind(elf) == ELF_K_AR)
        is_whole = visit_members(descriptor, elf, visit, state);
    else if (elf)
        visit(elf, content_of(elf, descriptor), NULL, state);
    else
        is_whole = !starts_with(magic, ELFMAG);
    elf_end(elf);
    close(descriptor);
    return is_whole;
}

Elf_Data *elf_section_data(Elf *elf, GElf_Word type, GElf_Shdr *header)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, header) && header->sh_type == type)
            return elf_getdata(section, NULL);
    return NULL;
}
