/* Reads what the dynamic loader reads: its own name, libraries, run paths and symbol versions. */
#include "probe/elf.h"
#include "verify/facts.h"

#include <limits.h>

enum { VERSION_INDEX = 0x7fff };

static void read_segments(Elf *elf, struct extent file, struct facts *facts)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        char path[PATH_MAX];
        struct extent content = extent_part(file, segment.p_offset, segment.p_filesz);
        facts->is_damaged |= segment.p_type == PT_LOAD && content.size != segment.p_filesz;
        if (segment.p_type == PT_INTERP && extent_head(content, path, sizeof path) && *path == '/')
            facts->loader = format("%s", path);
    }
}

static void read_dynamic_section(Elf *elf, struct facts *facts)
{
    GElf_Shdr header;
    Elf_Data *data = elf_section_data(elf, SHT_DYNAMIC, &header);
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_FLAGS_1 && entry.d_un.d_val & DF_1_PIE)
            facts->kind = FILE_PROGRAM;
        facts->has_text_relocations |=
            entry.d_tag == DT_TEXTREL || (entry.d_tag == DT_FLAGS && entry.d_un.d_val & DF_TEXTREL);
        bool is_run_path = entry.d_tag == DT_RPATH || entry.d_tag == DT_RUNPATH;
        if (!is_run_path && entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME)
            continue;
        const char *text = elf_strptr(elf, header.sh_link, entry.d_un.d_val);
        if (!text)
            facts->is_damaged = true;
        else if (is_run_path)
            strings_extend(&facts->run_paths, strings_split(text, ":"));
        else if (entry.d_tag == DT_NEEDED)
            strings_add(&facts->needed, format("%s", text));
        else
            facts->soname = format("%s", text);
    }
}

struct versions {
    Elf_Data *of_symbols;
    struct table *by_index; /* in decimal */
};

/* Offsets that lead forwards and stay in the section; else -1, at which libelf finds nothing. */
static int advance(const Elf_Data *data, int at, GElf_Word by)
{
    return by && by < data->d_size && data->d_size < INT_MAX / 2 ? at + (int)by : -1;
}

static void read_version_needs(Elf *elf, struct versions *versions, struct facts *facts)
{
    GElf_Shdr header;
    Elf_Data *data = elf_section_data(elf, SHT_GNU_verneed, &header);
    GElf_Verneed library;
    GElf_Vernaux version;
    for (int at = 0; data && gelf_getverneed(data, at, &library); at = advance(data, at, library.vn_next))
        for (int each = advance(data, at, library.vn_aux); gelf_getvernaux(data, each, &version);
             each = advance(data, each, version.vna_next)) {
            const char *soname = elf_strptr(elf, header.sh_link, library.vn_file);
            const char *name = elf_strptr(elf, header.sh_link, version.vna_name);
            struct version_need *need = NEW(struct version_need);
            if (!soname || !name ||
                !table_add(&versions->by_index, format("%d", version.vna_other & VERSION_INDEX), need)) {
                facts->unread = "which symbol versions it needs";
                return;
            }
            *need = (struct version_need){.soname = format("%s", soname), .name = format("%s", name)};
            if (!(version.vna_flags & VER_FLG_WEAK))
                DL_APPEND(facts->versions, need);
        }
}

/* A variable that was copied into a program is defined there, and still needs its version. */
static void note_symbol(const struct symbol *symbol, void *state)
{
    const struct versions *versions = state;
    GElf_Versym index = 0;
    char key[8];
    gelf_getversym(versions->of_symbols, (int)symbol->index, &index);
    snprintf(key, sizeof key, "%d", index & VERSION_INDEX);
    struct version_need *need = table_get(versions->by_index, key);
    if (need)
        strings_add(&need->symbols, format("%s", symbol->name));
}

void facts_read_needs(Elf *elf, struct extent file, struct facts *facts)
{
    GElf_Shdr header;
    struct versions versions = {.of_symbols = elf_section_data(elf, SHT_GNU_versym, &header)};
    read_segments(elf, file, facts);
    read_dynamic_section(elf, facts);
    read_version_needs(elf, &versions, facts);
    if (versions.of_symbols && facts->versions)
        elf_each_symbol(elf, note_symbol, &versions);
}
