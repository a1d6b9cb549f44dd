/* Reads a linked file as the dynamic loader does: by its segments, so that it needs no section headers. */
#include "binary/symbols.h"

#include <limits.h>
#include <sys/param.h>

/* The largest libraries have some tens of megabytes in one table. */
#define LARGEST_TABLE (256 * MEBIBYTE)
enum { TAG_RELR = 36, TAG_ANDROID_REL = 0x6000000f, TAG_ANDROID_RELA = 0x60000011 };
enum { TAG_ANDROID_RELR = 0x6fffe000 };

static const struct relocation_types {
    int machine;
    uint64_t copy, static_tls;
} relocation_types[] = {
    {EM_AARCH64, R_AARCH64_COPY, R_AARCH64_TLS_TPREL}, {EM_X86_64, R_X86_64_COPY, R_X86_64_TPOFF64},
    {EM_ARM, R_ARM_COPY, R_ARM_TLS_TPOFF32},           {EM_386, R_386_COPY, R_386_TLS_TPOFF},
    {EM_PPC64, R_PPC64_COPY, R_PPC64_TPREL64},         {EM_RISCV, R_RISCV_COPY, R_RISCV_TLS_TPREL64},
};

struct dynamic {
    Elf *elf;
    struct object *object;
    unsigned parts;
    Elf_Data *entries;
    uint64_t tls_size;
    struct symbol_table symbols;
    bool *is_imported; /* by symbol */
};

static void read_segments(struct dynamic *dynamic, struct extent file)
{
    struct object *object = dynamic->object;
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(dynamic->elf, i, &segment); i++) {
        char path[PATH_MAX];
        struct extent content = extent_part(file, segment.p_offset, segment.p_filesz);
        if (segment.p_type == PT_LOAD) {
            uint64_t bits = segment.p_align | (segment.p_vaddr - segment.p_offset) | object->largest_page;
            object->largest_page = bits & -bits;
            object->is_damaged |= content.size != segment.p_filesz;
        } else if (segment.p_type == PT_INTERP && extent_head(content, path, sizeof path) && *path) {
            object->loader = format("%s", path);
        } else if (segment.p_type == PT_DYNAMIC && content.size && content.size <= LARGEST_TABLE) {
            dynamic->entries = elf_getdata_rawchunk(
                dynamic->elf, (int64_t)content.start - (int64_t)file.start, content.size, ELF_T_DYN);
        } else if (segment.p_type == PT_TLS) {
            dynamic->tls_size = segment.p_memsz;
        } else if (segment.p_type == PT_GNU_STACK) {
            object->has_executable_stack = segment.p_flags & PF_X;
        }
    }
}

static bool entry_at(const struct dynamic *dynamic, int index, GElf_Dyn *entry)
{
    return gelf_getdyn(dynamic->entries, index, entry) && entry->d_tag != DT_NULL;
}

static uint64_t value_of(const struct dynamic *dynamic, GElf_Sxword tag)
{
    uint64_t value = 0;
    GElf_Dyn entry;
    for (int i = 0; entry_at(dynamic, i, &entry); i++)
        value = entry.d_tag == tag ? entry.d_un.d_val : value;
    return value;
}

/* At most `size` bytes from that address, up to the end of its segment. Null for the address 0. */
static Elf_Data *table_at(const struct dynamic *dynamic, uint64_t address, uint64_t size, Elf_Type type)
{
    GElf_Phdr segment;
    for (int i = 0; address && gelf_getphdr(dynamic->elf, i, &segment); i++) {
        uint64_t at = address - segment.p_vaddr;
        if (segment.p_type == PT_LOAD && address >= segment.p_vaddr && at < segment.p_filesz)
            return elf_getdata_rawchunk(dynamic->elf, (int64_t)(segment.p_offset + at),
                                        MIN(MIN(size, LARGEST_TABLE), segment.p_filesz - at), type);
    }
    dynamic->object->is_damaged |= address && size;
    return NULL;
}

static Elf_Data *table_of(const struct dynamic *dynamic, GElf_Sxword tag, Elf_Type type)
{
    return table_at(dynamic, value_of(dynamic, tag), LARGEST_TABLE, type);
}

static void read_name(const struct dynamic *dynamic, GElf_Dyn entry)
{
    struct object *object = dynamic->object;
    const char *text = symbols_string(&dynamic->symbols, entry.d_un.d_val);
    if (!text) {
        object->is_damaged = true;
    } else if (entry.d_tag == DT_NEEDED) {
        strings_add(&object->needed, format("%s", text));
    } else if (entry.d_tag == DT_SONAME) {
        object->soname = format("%s", text);
    } else if (entry.d_tag == DT_RUNPATH || !object->has_runpath) {
        object->run_paths = strings_split(text, ":");
        object->has_runpath = entry.d_tag == DT_RUNPATH;
    }
}

static void read_entries(const struct dynamic *dynamic)
{
    struct object *object = dynamic->object;
    GElf_Dyn entry;
    for (int i = 0; entry_at(dynamic, i, &entry); i++) {
        GElf_Sxword tag = entry.d_tag;
        if (tag == DT_NEEDED || tag == DT_SONAME || tag == DT_RPATH || tag == DT_RUNPATH)
            read_name(dynamic, entry);
        object->has_text_relocations |=
            tag == DT_TEXTREL || (tag == DT_FLAGS && entry.d_un.d_val & DF_TEXTREL);
        object->has_relr |= tag == TAG_RELR;
        object->has_android_packing |=
            tag == TAG_ANDROID_REL || tag == TAG_ANDROID_RELA || tag == TAG_ANDROID_RELR;
    }
    uint64_t flags = value_of(dynamic, DT_FLAGS_1);
    object->refuses_dlopen = flags & DF_1_NOOPEN;
    object->skips_system_folders = flags & DF_1_NODEFLIB;
    /* Linkers before 2016 do not mark a PIE, and libc.so.6 has a loader too. */
    if (flags & DF_1_PIE || (object->loader && !object->soname))
        object->kind = FILE_PROGRAM;
}

/* Offsets that lead forwards and stay in the table; else -1, at which libelf finds nothing. */
static int advance(const Elf_Data *data, int at, GElf_Word by)
{
    return by && by < data->d_size ? at + (int)by : -1;
}

/* Null if its name cannot be read, or its index is taken. */
static struct version_need *add_version(struct symbol_table *table, size_t index, GElf_Word name)
{
    index &= VERSION_INDEX;
    if (index >= table->version_count) {
        struct version_need **versions = allocate((2 * index + 8) * sizeof(struct version_need *));
        for (size_t i = 0; i < table->version_count; i++)
            versions[i] = table->versions[i];
        table->versions = versions;
        table->version_count = 2 * index + 8;
    }
    const char *text = symbols_string(table, name);
    if (!text || table->versions[index])
        return NULL;
    return table->versions[index] = BOXED(struct version_need, .name = format("%s", text));
}

static void read_defined_versions(struct dynamic *dynamic)
{
    Elf_Data *data = table_of(dynamic, DT_VERDEF, ELF_T_VDEF);
    dynamic->object->defines_versions = data != NULL;
    GElf_Verdef version;
    GElf_Verdaux first;
    for (int at = 0; data && gelf_getverdef(data, at, &version); at = advance(data, at, version.vd_next)) {
        if (version.vd_flags & VER_FLG_BASE ||
            !gelf_getverdaux(data, advance(data, at, version.vd_aux), &first))
            continue;
        const struct version_need *defined = add_version(&dynamic->symbols, version.vd_ndx, first.vda_name);
        strings_add(&dynamic->object->defined_versions, defined ? defined->name : NULL);
    }
}

static void read_needed_versions(struct dynamic *dynamic)
{
    Elf_Data *data = table_of(dynamic, DT_VERNEED, ELF_T_VNEED);
    GElf_Verneed library;
    GElf_Vernaux version;
    for (int at = 0; data && gelf_getverneed(data, at, &library); at = advance(data, at, library.vn_next))
        for (int each = advance(data, at, library.vn_aux); gelf_getvernaux(data, each, &version);
             each = advance(data, each, version.vna_next)) {
            const char *soname = symbols_string(&dynamic->symbols, library.vn_file);
            struct version_need *need =
                soname ? add_version(&dynamic->symbols, version.vna_other, version.vna_name) : NULL;
            if (!need) {
                dynamic->object->unread = "which symbol versions it needs";
                return;
            }
            need->soname = format("%s", soname);
            DL_APPEND(*(version.vna_flags & VER_FLG_WEAK ? &dynamic->object->weak_versions
                                                         : &dynamic->object->versions),
                      need);
        }
}

static uint32_t word_at(const Elf_Data *words, uint64_t index)
{
    return words && index < words->d_size / sizeof(uint32_t) ? ((const uint32_t *)words->d_buf)[index] : 0;
}

/* Only a hash table tells. GNU's leaves out the undefined symbols, which come first. */
static size_t hashed_symbols(const struct dynamic *dynamic)
{
    const Elf_Data *words = table_of(dynamic, DT_GNU_HASH, ELF_T_WORD);
    if (!words)
        return word_at(table_of(dynamic, DT_HASH, ELF_T_WORD), 1);
    uint64_t size = words->d_size / sizeof(uint32_t);
    uint64_t first = word_at(words, 1);
    uint64_t buckets = 4 + word_at(words, 2) * (uint64_t)(dynamic->object->cpu->bits / 32);
    uint64_t chains = buckets + word_at(words, 0);
    uint64_t last = 0;
    for (uint64_t i = buckets; i < MIN(chains, size); i++)
        last = MAX(last, word_at(words, i));
    if (last < first)
        return first;
    while (chains + last - first < size && !(word_at(words, chains + last - first) & 1))
        last++;
    return last + 1;
}

typedef void relocation_visitor(struct dynamic *dynamic, size_t symbol, uint64_t type);

static void visit_table(struct dynamic *dynamic, uint64_t address, uint64_t size, bool has_addends,
                        uint64_t relative, relocation_visitor *visit)
{
    Elf_Data *data = table_at(dynamic, address, size, has_addends ? ELF_T_RELA : ELF_T_REL);
    GElf_Rela with;
    GElf_Rel without;
    for (int i = (int)MIN(relative, INT_MAX);
         has_addends ? gelf_getrela(data, i, &with) != NULL : gelf_getrel(data, i, &without) != NULL; i++) {
        GElf_Xword info = has_addends ? with.r_info : without.r_info;
        visit(dynamic, GELF_R_SYM(info), GELF_R_TYPE(info));
    }
}

static void visit_relocations(struct dynamic *dynamic, relocation_visitor *visit)
{
    visit_table(dynamic, value_of(dynamic, DT_RELA), value_of(dynamic, DT_RELASZ), true,
                value_of(dynamic, DT_RELACOUNT), visit);
    visit_table(dynamic, value_of(dynamic, DT_REL), value_of(dynamic, DT_RELSZ), false,
                value_of(dynamic, DT_RELCOUNT), visit);
    visit_table(dynamic, value_of(dynamic, DT_JMPREL), value_of(dynamic, DT_PLTRELSZ),
                value_of(dynamic, DT_PLTREL) == DT_RELA, 0, visit);
}

static void count_symbol(struct dynamic *dynamic, size_t symbol, uint64_t type)
{
    (void)type;
    dynamic->symbols.count = MAX(dynamic->symbols.count, symbol + 1);
}

/* The loader looks up only the symbols that a relocation names. */
static void read_binding(struct dynamic *dynamic, size_t symbol, uint64_t type)
{
    const struct relocation_types *types = relocation_types;
    while (types + 1 < relocation_types + COUNT(relocation_types) &&
           types->machine != dynamic->object->cpu->machine)
        types++;
    GElf_Sym entry;
    if (symbol >= dynamic->symbols.count || !gelf_getsym(dynamic->symbols.entries, (int)symbol, &entry))
        return;
    if (type == types->static_tls && (!symbol || entry.st_shndx != SHN_UNDEF))
        dynamic->object->static_tls = dynamic->tls_size;
    if (!dynamic->is_imported[symbol] || type == types->copy)
        symbols_import(&dynamic->symbols, symbol, type == types->copy, dynamic->object);
    dynamic->is_imported[symbol] = true;
}

static void read_symbols(struct dynamic *dynamic)
{
    struct symbol_table *symbols = &dynamic->symbols;
    symbols->entries = table_of(dynamic, DT_SYMTAB, ELF_T_SYM);
    symbols->indexes = table_of(dynamic, DT_VERSYM, ELF_T_HALF);
    dynamic->object->has_version_indexes = symbols->indexes != NULL;
    if (!symbols->entries)
        return;
    symbols->count = hashed_symbols(dynamic);
    visit_relocations(dynamic, count_symbol);
    symbols->count =
        MIN(symbols->count, symbols->entries->d_size / gelf_fsize(dynamic->elf, ELF_T_SYM, 1, EV_CURRENT));
    dynamic->object->symbol_count = symbols->count;
    symbols_read(symbols, dynamic->parts, dynamic->object);
    if (!(dynamic->parts & READ_BINDINGS))
        return;
    dynamic->object->exports = symbols_exports(symbols);
    dynamic->is_imported = allocate(symbols->count);
    visit_relocations(dynamic, read_binding);
}

void elf_read_dynamic(Elf *elf, struct extent content, unsigned parts, struct object *object)
{
    struct dynamic dynamic = {elf, object, .parts = parts};
    read_segments(&dynamic, content);
    object->is_dynamic = dynamic.entries && !object->is_damaged;
    if (!object->is_dynamic)
        return;
    dynamic.symbols.names =
        table_at(&dynamic, value_of(&dynamic, DT_STRTAB), value_of(&dynamic, DT_STRSZ), ELF_T_BYTE);
    read_entries(&dynamic);
    read_defined_versions(&dynamic);
    read_needed_versions(&dynamic);
    if (parts & (READ_USES | READ_SYMBOLS | READ_BINDINGS))
        read_symbols(&dynamic);
}
