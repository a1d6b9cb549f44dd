#include "binary/symbols.h"

#include <limits.h>

/* Index 2 is a library's oldest version. */
enum { VERSION_HIDDEN = 0x8000, OLDEST_VERSION = 2 };

struct export
{
    uint32_t hash;
    uint32_t name;
    uint32_t next; /* in its bucket */
    GElf_Versym version;
};

/* In arrays, as every link against a sysroot reads those of libc and libstdc++. Export 0 ends a bucket. */
struct exports {
    const char *names;
    struct version_need **versions;
    size_t version_count;
    struct export *all;
    uint32_t *buckets;
    size_t bucket_count;
};

const char *symbols_string(const struct symbol_table *table, uint64_t offset)
{
    const Elf_Data *names = table->names;
    const char *text = names && names->d_buf && offset < names->d_size ? (char *)names->d_buf + offset : NULL;
    return text && memchr(text, 0, names->d_size - offset) ? text : NULL;
}

/* Null for a local one. */
static const char *global_at(const struct symbol_table *table, size_t at, GElf_Sym *entry, GElf_Versym *index)
{
    *index = 0;
    if (at > INT_MAX || !gelf_getsym(table->entries, (int)at, entry) ||
        GELF_ST_BIND(entry->st_info) == STB_LOCAL)
        return NULL;
    if (table->indexes)
        gelf_getversym(table->indexes, (int)at, index);
    return symbols_string(table, entry->st_name);
}

static const struct version_need *version_at(struct version_need **versions, size_t count, GElf_Versym index)
{
    return (index & VERSION_INDEX) < count ? versions[index & VERSION_INDEX] : NULL;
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
    if (starts_with(name, DEVICE_LINK_SYMBOL))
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

void symbols_read(const struct symbol_table *table, unsigned parts, struct object *object)
{
    for (size_t i = 1; i < table->count && parts & (READ_USES | READ_SYMBOLS); i++) {
        GElf_Sym entry;
        GElf_Versym index;
        const char *name = global_at(table, i, &entry, &index);
        if (!name)
            continue;
        const struct version_need *version = version_at(table->versions, table->version_count, index);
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
        if (!(parts & READ_SYMBOLS))
            continue;
        symbol.name = format("%s", name);
        symbol.is_export = symbol.is_defined && !(index & VERSION_HIDDEN) && !equal(name, symbol.version) &&
                           !is_one_of(name, "_init _fini _end _edata __bss_start");
        struct symbol *kept = COPY(struct symbol, &symbol);
        DL_APPEND(object->symbols, kept);
    }
}

static uint32_t hash_of(const char *name)
{
    return (uint32_t)fingerprint(name, strlen(name));
}

struct exports *symbols_exports(struct symbol_table *table)
{
    if (table->names && table->names->d_buf)
        table->names = BOXED(Elf_Data, .d_buf = (void *)slice(table->names->d_buf, table->names->d_size),
                             .d_size = table->names->d_size);
    struct exports *exports = BOXED(struct exports, table->names ? table->names->d_buf : NULL,
                                    table->versions, table->version_count, .bucket_count = table->count + 1);
    exports->all = allocate((table->count + 1) * sizeof *exports->all);
    exports->buckets = allocate(exports->bucket_count * sizeof *exports->buckets);
    for (uint32_t i = 1; i < table->count; i++) {
        GElf_Sym entry;
        GElf_Versym index;
        const char *name = global_at(table, i, &entry, &index);
        if (!name || entry.st_shndx == SHN_UNDEF || GELF_ST_VISIBILITY(entry.st_other) == STV_HIDDEN)
            continue;
        uint32_t hash = hash_of(name);
        uint32_t *bucket = &exports->buckets[hash % exports->bucket_count];
        exports->all[i] = (struct export){hash, entry.st_name, *bucket, index};
        *bucket = i;
    }
    return exports;
}

void symbols_import(const struct symbol_table *table, size_t index, bool is_copy, struct object *object)
{
    GElf_Sym entry;
    GElf_Versym version_index;
    const char *name = global_at(table, index, &entry, &version_index);
    if (!name || (entry.st_shndx != SHN_UNDEF && !is_copy))
        return;
    struct import *import = BOXED(struct import, name, hash_of(name),
                                  version_at(table->versions, table->version_count, version_index),
                                  .is_weak = GELF_ST_BIND(entry.st_info) == STB_WEAK, .is_copy = is_copy);
    DL_APPEND(object->imports, import);
}

/* As check_match() in glibc's dl-lookup.c. */
static bool has_version(const struct exports *exports, GElf_Versym index, const struct version_need *wanted)
{
    const struct version_need *defined = version_at(exports->versions, exports->version_count, index);
    if (!wanted)
        return (index & VERSION_INDEX) <= OLDEST_VERSION || !(index & VERSION_HIDDEN);
    return defined ? equal(defined->name, wanted->name) : !(index & VERSION_HIDDEN);
}

bool object_defines(const struct object *object, const struct import *import)
{
    const struct exports *exports = object->exports;
    if (!exports)
        return false;
    for (uint32_t i = exports->buckets[import->hash % exports->bucket_count]; i; i = exports->all[i].next) {
        const struct export *export = &exports->all[i];
        if (export->hash == import->hash && equal(exports->names + export->name, import->name) &&
            has_version(exports, export->version, import->version))
            return true;
    }
    return false;
}

bool object_defines_name(const struct object *object, const char *name)
{
    return object_defines(object, &(struct import){.name = name, .hash = hash_of(name)});
}
