#include "binary/binary.h"

#include "binary/elf.h"
#include "binary/embedded.h"
#include "binary/instructions.h"
#include "binary/symbols.h"

struct reader {
    struct binary *binary;
    unsigned parts;
    unpacker *unpack;
};

static const struct cpu *cpu_of(const GElf_Ehdr *header)
{
    int bits = header->e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32;
    const struct cpu *known = cpu_of_elf(header->e_machine, bits);
    if (known && header->e_ident[EI_DATA] == ELFDATA2LSB)
        return known;
    return BOXED(struct cpu, .name = format("%d-bit ELF machine %d", bits, header->e_machine));
}

static bool has_table(struct extent file, uint64_t start, uint64_t count, uint64_t entry_size)
{
    return extent_part(file, start, count * entry_size).size == count * entry_size;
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

static void read_content(const struct reader *reader, struct extent content, bool is_code,
                         struct object *object)
{
    if (!is_code) {
        embedded_read(content, reader->unpack, object);
        return;
    }
    bool is_glibc =
        os_of_library(object->soname, OS_GLIBC) == OS_GLIBC || equal(object->soname, "libmvec.so.1");
    if (object->cpu->machine == EM_AARCH64 && !is_glibc)
        object->cpu_features |=
            instructions_read(content, (object->kind == FILE_PROGRAM && !object->loader) ||
                                           is_one_of(object->member, "memcpy_* memset_*"));
}

/* Without section headers, code and data cannot be told apart. */
static void read_bare_segments(const struct reader *reader, Elf *elf, struct extent file,
                               struct object *object)
{
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
        struct extent content = extent_part(file, segment.p_offset, segment.p_filesz);
        if (segment.p_type == PT_LOAD)
            read_content(reader, content, false, object);
        if (segment.p_type == PT_LOAD && segment.p_flags & PF_X)
            read_content(reader, content, true, object);
    }
}

/* False if one is cut short. Linked files keep the code that went into their device link, but never load
   it. */
static bool read_sections(const struct reader *reader, Elf *elf, struct extent file, struct object *object)
{
    bool is_linked = object->kind != FILE_OBJECT;
    bool reads_gpu_code = reader->parts & (is_linked ? READ_GPU_CODE : READ_USES);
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
        if (content.size != header.sh_size)
            return false;
        if (equal(name, ".note.android.ident"))
            object->api_level = read_api_level(content);
        bool is_relocatable = equal(name, "__nv_relfatbin");
        if (!is_relocatable && !equal(name, ".nv_fatbin")) {
            if (reader->parts & READ_CONTENT && header.sh_type == SHT_PROGBITS &&
                header.sh_flags & SHF_ALLOC && !is_one_of(name, ".eh_frame* .gcc_except_table* .got*"))
                read_content(reader, content, header.sh_flags & SHF_EXECINSTR, object);
        } else if (reads_gpu_code && !(is_relocatable && is_linked)) {
            object->uses_cuda |= !is_linked;
            if (!fatbins_read(content, reader->unpack,
                              is_relocatable ? &object->relocatable : &object->fatbins))
                return false;
        }
    }
    return true;
}

/* Separate debug information keeps the headers of its file, but not what they describe. */
static bool is_debug_file(Elf *elf)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) && gelf_getshdr(section, &header);)
        if (header.sh_type == SHT_NOBITS && header.sh_flags & SHF_EXECINSTR)
            return !elf_section_data(elf, SHT_DYNAMIC, &header);
    return false;
}

static void read_object_symbols(Elf *elf, unsigned parts, struct object *object)
{
    GElf_Shdr header;
    struct symbol_table table = {.entries = elf_section_data(elf, SHT_SYMTAB, &header)};
    if (!table.entries)
        return;
    table.names = elf_getdata(elf_getscn(elf, header.sh_link), NULL);
    table.count = table.entries->d_size / gelf_fsize(elf, ELF_T_SYM, 1, EV_CURRENT);
    symbols_read(&table, parts, object);
}

static void read_host_code(const struct reader *reader, Elf *elf, const GElf_Ehdr *header, struct extent file,
                           struct object *object)
{
    object->cpu = cpu_of(header);
    if (header->e_machine == EM_ARM && header->e_flags & (EF_ARM_ABI_FLOAT_HARD | EF_ARM_ABI_FLOAT_SOFT))
        object->float_abi = header->e_flags & EF_ARM_ABI_FLOAT_HARD ? FLOAT_HARD : FLOAT_SOFT;
    object->kind = header->e_type == ET_REL   ? FILE_OBJECT
                   : header->e_type == ET_DYN ? FILE_LIBRARY
                                              : FILE_PROGRAM;
    object->has_fixed_address = header->e_type == ET_EXEC;
    reader->binary->is_shared = !object->member && header->e_type == ET_DYN;
    if (object->is_damaged)
        return;
    if (object->kind == FILE_OBJECT && reader->parts & (READ_USES | READ_SYMBOLS))
        read_object_symbols(elf, reader->parts, object);
    else if (object->kind != FILE_OBJECT && object->cpu->machine && !is_debug_file(elf))
        elf_read_dynamic(elf, file, reader->parts, object);
    object->is_damaged = object->is_damaged || !read_sections(reader, elf, file, object);
    if (!header->e_shnum && reader->parts & READ_CONTENT)
        read_bare_segments(reader, elf, file, object);
}

/* False if it is no code. */
static bool read_code(const struct reader *reader, Elf *elf, struct extent file, struct object *object)
{
    GElf_Ehdr header;
    char magic[5];
    extent_head(file, magic, sizeof magic);
    if (gelf_getehdr(elf, &header)) {
        object->is_damaged = !has_table(file, header.e_shoff, header.e_shnum, header.e_shentsize) ||
                             !has_table(file, header.e_phoff, header.e_phnum, header.e_phentsize);
        if (header.e_machine != EM_CUDA)
            read_host_code(reader, elf, &header, file, object);
        else if (!fatbin_of_code(cubin_describe(file), &object->fatbins))
            object->unread = "what GPU it is for";
    } else if (equal(magic, ELFMAG)) {
        object->is_damaged = true;
    } else if (equal(magic, FATBIN_MAGIC)) {
        object->is_damaged = !fatbins_read(file, reader->unpack, &object->fatbins) || !object->fatbins;
    } else if (equal(magic, "BC\xc0\xde")) {
        object->kind = FILE_OBJECT;
        object->uses_cxx = true;
        object->unread = "what link-time optimisation will make of it";
    } else {
        return fatbin_of_code(ptx_describe(file), &object->fatbins);
    }
    return true;
}

static void add_object(struct binary *binary, const struct object *read)
{
    struct object *object = COPY(struct object, read);
    object->name = object->member ? format("%s(%s)", binary->path, object->member) : binary->path;
    const struct fatbin *fatbins = object->relocatable ? object->relocatable : object->fatbins;
    EACH (const struct fatbin, fatbin, fatbins) {
        fatbin_possible_gpus(fatbin, &object->gpus);
        object->release = fatbin->release ? fatbin->release : object->release;
    }
    binary->is_damaged |= object->is_damaged;
    DL_APPEND(binary->objects, object);
}

static bool read_object(Elf *elf, struct extent content, const char *member, void *state)
{
    const struct reader *reader = state;
    struct object object = {.kind = FILE_GPU_CODE, .member = member ? format("%s", member) : NULL};
    reader->binary->is_archive = member != NULL;
    if (read_code(reader, elf, content, &object))
        add_object(reader->binary, &object);
    return true;
}

static const struct binary *read_with(const char *path, unsigned parts, unpacker *unpack)
{
    struct reader reader = {BOXED(struct binary, .path = path), parts, unpack};
    if (!elf_visit(path, read_object, &reader))
        add_object(reader.binary, &(struct object){.kind = FILE_OBJECT, .is_damaged = true});
    return reader.binary;
}

const struct binary *binary_read(const char *path, unsigned parts)
{
    return read_with(path, parts, NULL);
}

const struct binary *binary_read_finished(const char *path, unpacker *unpack)
{
    return read_with(path, READ_USES | READ_GPU_CODE | READ_BINDINGS | (unpack ? READ_CONTENT : 0), unpack);
}

const struct object *object_read(const char *path, unsigned parts)
{
    const struct object *first = binary_read(path, parts)->objects;
    return first ? first : NEW(struct object);
}

struct fatbin *object_unlinked(const struct object *object)
{
    return object->awaited.count ? object->relocatable : NULL;
}

static bool read_cpu(Elf *elf, struct extent content, const char *member, void *cpu)
{
    (void)content, (void)member;
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return true;
    *(const struct cpu **)cpu = cpu_of(&header);
    return false;
}

const struct cpu *binary_cpu(const char *path)
{
    const struct cpu *cpu = NULL;
    elf_visit(path, read_cpu, &cpu);
    return cpu;
}

bool binary_is_foreign(const char *path, const struct cpu *cpu)
{
    const struct cpu *found = binary_cpu(path);
    return found && found != cpu;
}

const char *binary_soname(const char *path)
{
    return ends_with(path, ".a") ? NULL : object_read(path, READ_HEADERS)->soname;
}

enum os os_of_library(const char *name, enum os target)
{
    /* QNX numbers its own libc.so, and has reached 6. */
    if (target == OS_QNX && equal(name, "libc.so.6"))
        return OS_OTHER;
    if (is_one_of(name, "libc.so.6 libm.so.6 libdl.so.2 librt.so.1 libpthread.so.0 ld-linux* ld64.so.*"))
        return OS_GLIBC;
    if (is_one_of(name, "ld-musl-* libc.musl-*"))
        return OS_MUSL;
    if (is_one_of(name, "linker linker64 libc++_shared.so libandroid.so"))
        return OS_ANDROID;
    return starts_with(name, "ldqnx") ? OS_QNX : OS_OTHER;
}

const char *linux_need(const char *path, enum os target)
{
    EACH (const struct object, object, binary_read(path, READ_USES)->objects) {
        EACH_STRING (soname, object->needed)
            if (platform_is_linux((struct platform){.os = os_of_library(soname, target)}))
                return soname;
        if (object->libc_symbol && object->libc == OS_GLIBC)
            return object->libc_symbol;
    }
    return NULL;
}
