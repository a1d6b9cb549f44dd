/* Reads what the linker and the dynamic loader read: names of libraries, run paths, versions and symbols. */
#include "binary/elf.h"

#include <limits.h>

enum { VERSION_INDEX = 0x7fff };

static void read_segments(Elf *elf, struct extent file, struct object *object)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        char path[PATH_MAX];
        struct extent content = extent_part(file, segment.p_offset, segment.p_filesz);
        object->is_damaged |= segment.p_type == PT_LOAD && content.size != segment.p_filesz;
        if (segment.p_type == PT_INTERP && extent_head(content, path, sizeof path) && *path == '/')
            object->loader = format("%s", path);
    }
}

static void read_dynamic_section(Elf *elf, struct object *object)
{
    GElf_Shdr header;
    Elf_Data *data = elf_section_data(elf, SHT_DYNAMIC, &header);
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry) && entry.d_tag != DT_NULL; i++) {
        if (entry.d_tag == DT_FLAGS_1 && entry.d_un.d_val & DF_1_PIE)
            object->kind = FILE_PROGRAM;
        object->has_text_relocations |=
            entry.d_tag == DT_TEXTREL || (entry.d_tag == DT_FLAGS && entry.d_un.d_val & DF_TEXTREL);
        bool is_run_path = entry.d_tag == DT_RPATH || entry.d_tag == DT_RUNPATH;
        if (!is_run_path && entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME)
            continue;
        const char *text = elf_strptr(elf, header.sh_link, entry.d_un.d_val);
        if (!text)
            object->is_damaged = true;
        else if (is_run_path)
            strings_extend(&object->run_paths, strings_split(text, ":"));
        else if (entry.d_tag == DT_NEEDED)
            strings_add(&object->needed, format("%s", text));
        else
            object->soname = format("%s", text);
    }
}

/* Offsets that lead forwards and stay in the section; else -1, at which libelf finds nothing. */
static int advance(const Elf_Data *data, int at, GElf_Word by)
{
    return by && by < data->d_size && data->d_size < INT_MAX / 2 ? at + (int)by : -1;
}

/* A version that the file defines has no soname. */
static void read_defined_versions(Elf *elf, struct version_need **by_index, struct object *object)
{
    GElf_Shdr header;
    Elf_Data *data = elf_section_data(elf, SHT_GNU_verdef, &header);
    GElf_Verdef version;
    GElf_Verdaux first;
    for (int at = 0; data && gelf_getverdef(data, at, &version); at = advance(data, at, version.vd_next)) {
        bool is_named = gelf_getverdaux(data, advance(data, at, version.vd_aux), &first);
        const char *name = is_named ? elf_strptr(elf, header.sh_link, first.vda_name) : NULL;
        if (!name || version.vd_flags & VER_FLG_BASE || by_index[version.vd_ndx & VERSION_INDEX])
            continue;
        name = format("%s", name);
        strings_add(&object->defined_versions, name);
        by_index[version.vd_ndx & VERSION_INDEX] = BOXED(struct version_need, .name = name);
    }
}

static void read_needed_versions(Elf *elf, struct version_need **by_index, struct object *object)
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
            struct version_need **need = &by_index[version.vna_other & VERSION_INDEX];
            if (!soname || !name || *need) {
                object->unread = "which symbol versions it needs";
                return;
            }
            *need = BOXED(struct version_need, .soname = format("%s", soname), .name = format("%s", name));
            if (!(version.vna_flags & VER_FLG_WEAK))
                DL_APPEND(object->versions, *need);
        }
}

/* An ELF header does not tell which C library a file was built for, but the names that it needs do. */
static enum os os_of_symbol(const char *name)
{
    if (is_one_of(name, "__errno_location __h_errno_location __assert_fail __ctype_b_loc __ctype_tolower_loc "
                        "__ctype_toupper_loc __isoc99_* __isoc23_* __libc_start_main __libc_single_threaded "
                        "__xstat* __fxstat* __lxstat* gnu_get_libc_version dlmopen"))
        return OS_GLIBC;
    if (is_one_of(name, "__errno __assert2 __libc_init __android_log_* _ZNSt6__ndk1* _ZNKSt6__ndk1*"))
        return OS_ANDROID;
    return OS_OTHER;
}

static void note_use(const struct symbol *symbol, struct object *object)
{
    const char *name = symbol->name;
    if (starts_with(name, "__cudaRegisterLinkedBinary"))
        strings_add(symbol->is_defined ? &object->registered : &object->awaited, format("%s", name));
    /* Link-time optimisation hides the real symbols. The linker takes these libraries only if it needs
       them. */
    object->uses_cxx |= equal(name, "__gnu_lto_slim");
    if (symbol->is_defined)
        return;
    object->uses_cuda |=
        starts_with(name, "__cuda") || (starts_with(name, "cuda") && isupper((unsigned char)name[4]));
    object->uses_cxx |= is_one_of(name, "_Z* __gxx_* __dynamic_cast __cxa_*") &&
                        !is_one_of(name, "__cxa_atexit __cxa_finalize");
    if (!object->libc_symbol && !symbol->is_weak && (object->libc = os_of_symbol(name)) != OS_OTHER)
        object->libc_symbol = format("%s", name);
}

/* `by_index` is null in a file that is not linked. */
static void read_symbols(Elf *elf, struct version_need **by_index, unsigned parts, struct object *object)
{
    GElf_Shdr header;
    Elf_Data *indexes = by_index ? elf_section_data(elf, SHT_GNU_versym, &header) : NULL;
    Elf_Data *table = elf_section_data(elf, SHT_DYNSYM, &header);
    table = table ? table : elf_section_data(elf, SHT_SYMTAB, &header);
    GElf_Sym entry;
    for (int i = 1; table && gelf_getsym(table, i, &entry); i++) {
        const char *name = elf_strptr(elf, header.sh_link, entry.st_name);
        if (!name || GELF_ST_BIND(entry.st_info) == STB_LOCAL)
            continue;
        GElf_Versym index = 0;
        struct version_need *version =
            indexes && gelf_getversym(indexes, i, &index) ? by_index[index & VERSION_INDEX] : NULL;
        struct symbol symbol = {
            .name = name,
            .version = version ? version->name : NULL,
            .soname = version ? version->soname : NULL,
            .is_defined = entry.st_shndx != SHN_UNDEF,
            .is_weak = GELF_ST_BIND(entry.st_info) == STB_WEAK,
            .is_function =
                GELF_ST_TYPE(entry.st_info) != STT_OBJECT && GELF_ST_TYPE(entry.st_info) != STT_TLS,
            .size = entry.st_size,
        };
        note_use(&symbol, object);
        /* A variable that was copied into a program is defined there, and still needs its version. */
        if (version && version->soname)
            strings_add(&version->symbols, format("%s", name));
        if (!(parts & READ_SYMBOLS))
            continue;
        symbol.name = format("%s", name);
        symbol.is_export = symbol.is_defined && index <= VERSION_INDEX && !equal(name, symbol.version) &&
                           !is_one_of(name, "_init _fini _end _edata __bss_start");
        struct symbol *kept = COPY(struct symbol, &symbol);
        DL_APPEND(object->symbols, kept);
    }
}

static void read_linked_file(Elf *elf, struct extent content, unsigned parts, struct object *object)
{
    struct version_need *by_index[VERSION_INDEX + 1] = {0};
    read_segments(elf, content, object);
    read_dynamic_section(elf, object);
    read_defined_versions(elf, by_index, object);
    read_needed_versions(elf, by_index, object);
    if (parts & (READ_USES | READ_SYMBOLS))
        read_symbols(elf, by_index, parts, object);
}

void elf_read_linkage(Elf *elf, struct extent content, unsigned parts, struct object *object)
{
    if (object->kind != FILE_OBJECT)
        read_linked_file(elf, content, parts, object);
    else if (parts & (READ_USES | READ_SYMBOLS))
        read_symbols(elf, NULL, parts, object);
}
