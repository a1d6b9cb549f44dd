#include "probe/elf.h"

#include "base/paths.h"
#include "base/process.h"

#include <ar.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool visit_members(int descriptor, Elf_Cmd how, Elf *archive, elf_visitor *visit, void *state)
{
    int64_t end = SARMAG;
    Elf *member;
    for (Elf_Cmd next = how; (member = elf_begin(descriptor, next, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        bool goes_on = !header || *header->ar_name == '/' || visit(member, header->ar_name, state);
        end = header ? elf_getbase(member) + header->ar_size : end;
        next = elf_next(member);
        elf_end(member);
        if (!goes_on)
            return true;
    }
    /* Members are padded to an even length. */
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_size >= end && status.st_size <= end + 1;
}

struct thin_member {
    const char *name;
    elf_visitor *visit;
    void *state;
    bool goes_on;
};

static bool visit_thin_member(Elf *elf, const char *inner_name, void *state)
{
    struct thin_member *member = state;
    member->goes_on = member->visit(elf, inner_name ? inner_name : member->name, member->state);
    return member->goes_on;
}

/* libelf does not read thin archives, which only name their members; ar does. */
static bool visit_thin_archive(const char *path, elf_visitor *visit, void *state, int *current)
{
    const char *ar = find_program("ar");
    if (!ar)
        return true;
    struct captured listing = command_capture(STRINGS(ar, "t", absolute_path(path)), "", PROBE_SECONDS);
    struct strings names = strings_split(listing.status ? "" : listing.text, "\n");
    struct thin_member member = {.visit = visit, .state = state, .goes_on = true};
    EACH_STRING (name, names) {
        member.name = name;
        if (member.goes_on && !ends_with(name, ".a"))
            elf_visit_unmapped(name, visit_thin_member, &member, current);
    }
    return listing.status == 0;
}

bool elf_visit_unmapped(const char *path, elf_visitor *visit, void *state, int *current)
{
    int descriptor = is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return true;
    elf_version(EV_CURRENT);
    Elf_Cmd how = current ? ELF_C_READ : ELF_C_READ_MMAP;
    if (current)
        *current = descriptor;
    Elf *elf = elf_begin(descriptor, how, NULL);
    char magic[SARMAG + 1] = "";
    bool is_whole = pread(descriptor, magic, SARMAG, 0) >= 0;
    if (equal(magic, "!<thin>\n"))
        is_whole = visit_thin_archive(path, visit, state, current);
    else if (elf_kind(elf) == ELF_K_AR)
        is_whole = visit_members(descriptor, how, elf, visit, state);
    else if (elf)
        visit(elf, NULL, state);
    else
        is_whole = !starts_with(magic, ELFMAG);
    elf_end(elf);
    close(descriptor);
    return is_whole;
}

bool elf_visit(const char *path, elf_visitor *visit, void *state)
{
    return elf_visit_unmapped(path, visit, state, NULL);
}

Elf_Data *elf_section_data(Elf *elf, GElf_Word type, GElf_Shdr *header)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));)
        if (gelf_getshdr(section, header) && header->sh_type == type)
            return elf_getdata(section, NULL);
    return NULL;
}

void elf_each_symbol(Elf *elf, void (*visit)(const struct symbol *, void *), void *state)
{
    GElf_Shdr header;
    Elf_Data *table = elf_section_data(elf, SHT_DYNSYM, &header);
    if (!table)
        table = elf_section_data(elf, SHT_SYMTAB, &header);
    GElf_Sym entry;
    for (int i = 1; table && gelf_getsym(table, i, &entry); i++) {
        struct symbol symbol = {
            .name = elf_strptr(elf, header.sh_link, entry.st_name),
            .is_defined = entry.st_shndx != SHN_UNDEF,
            .is_weak = GELF_ST_BIND(entry.st_info) == STB_WEAK,
            .is_hidden = GELF_ST_VISIBILITY(entry.st_other) == STV_HIDDEN,
            .is_function =
                GELF_ST_TYPE(entry.st_info) != STT_OBJECT && GELF_ST_TYPE(entry.st_info) != STT_TLS,
            .size = entry.st_size,
            .index = (size_t)i,
        };
        if (symbol.name && GELF_ST_BIND(entry.st_info) != STB_LOCAL)
            visit(&symbol, state);
    }
}
