#include "probe/exports.h"

#include "probe/elf.h"

enum { HIDDEN_VERSION = 0x8000 };

struct reader {
    Elf_Data *symbol_versions;
    struct table *version_names; /* by index, in decimal */
    struct table *version_sonames;
    bool wants_imports;
    struct export *exports;
};

static void read_version_names(Elf *elf, struct table **names)
{
    GElf_Shdr header;
    Elf_Data *data = elf_section_data(elf, SHT_GNU_verdef, &header);
    GElf_Verdef definition;
    GElf_Verdaux first;
    for (int at = 0; data && gelf_getverdef(data, at, &definition); at += (int)definition.vd_next) {
        const char *name = gelf_getverdaux(data, at + (int)definition.vd_aux, &first)
                               ? elf_strptr(elf, header.sh_link, first.vda_name)
                               : NULL;
        if (name && !(definition.vd_flags & VER_FLG_BASE))
            table_add(names, format("%d", definition.vd_ndx), (void *)format("%s", name));
        if ((int)definition.vd_next <= 0)
            break;
    }
}

static void read_needed_versions(Elf *elf, struct reader *reader)
{
    GElf_Shdr header;
    Elf_Data *data = elf_section_data(elf, SHT_GNU_verneed, &header);
    GElf_Verneed need;
    GElf_Vernaux version;
    for (int at = 0; data && gelf_getverneed(data, at, &need); at += (int)need.vn_next) {
        const char *soname = elf_strptr(elf, header.sh_link, need.vn_file);
        int next = at + (int)need.vn_aux;
        for (int i = 0; soname && i < need.vn_cnt && gelf_getvernaux(data, next, &version);
             i++, next += (int)version.vna_next) {
            const char *name = elf_strptr(elf, header.sh_link, version.vna_name);
            table_add(&reader->version_names, format("%d", version.vna_other),
                      name ? (void *)format("%s", name) : NULL);
            table_add(&reader->version_sonames, format("%d", version.vna_other),
                      (void *)format("%s", soname));
        }
        if ((int)need.vn_next <= 0)
            break;
    }
}

static void add_symbol(const struct symbol *symbol, void *state)
{
    struct reader *reader = state;
    GElf_Versym index = 0;
    if (reader->symbol_versions)
        gelf_getversym(reader->symbol_versions, (int)symbol->index, &index);
    const char *version = table_get(reader->version_names, format("%d", index));
    /* The linker makes the last two kinds itself. */
    if (symbol->is_defined == reader->wants_imports || index & HIDDEN_VERSION ||
        equal(symbol->name, version) || is_one_of(symbol->name, "_init _fini _end _edata __bss_start"))
        return;
    struct export *export = BOXED(struct export, .name = format("%s", symbol->name), .version = version,
                                  .soname = table_get(reader->version_sonames, format("%d", index)),
                                  .is_function = symbol->is_function, .size = symbol->size);
    DL_APPEND(reader->exports, export);
}

static bool read_exports(Elf *elf, const char *member, void *state)
{
    (void)member;
    struct reader *reader = state;
    GElf_Shdr header;
    reader->symbol_versions = elf_section_data(elf, SHT_GNU_versym, &header);
    if (reader->wants_imports)
        read_needed_versions(elf, reader);
    else
        read_version_names(elf, &reader->version_names);
    elf_each_symbol(elf, add_symbol, reader);
    return true;
}

struct export *exports_read(const char *path)
{
    struct reader reader = {0};
    elf_visit(path, read_exports, &reader);
    return reader.exports;
}

struct export *imports_read(const char *path)
{
    struct reader reader = {.wants_imports = true};
    elf_visit(path, read_exports, &reader);
    return reader.exports;
}

static bool read_versions(Elf *elf, const char *member, void *names)
{
    (void)member;
    read_version_names(elf, names);
    return false;
}

struct strings exports_versions(const char *path)
{
    struct table *names = NULL;
    elf_visit(path, read_versions, &names);
    struct strings versions = {0};
    EACH_ENTRY (entry, names)
        strings_add(&versions, entry->value);
    return versions;
}
