#include "probe/binary.h"

#include "probe/elf.h"
#include "probe/fatbin.h"

#include <ctype.h>

#define REGISTRATION "__cudaRegisterLinkedBinary"

const struct cpu *binary_cpu_of(Elf *elf)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(elf, &header))
        return NULL;
    int bits = header.e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32;
    const struct cpu *known = cpu_of_elf(header.e_machine, bits);
    if (known && header.e_ident[EI_DATA] == ELFDATA2LSB)
        return known;
    return BOXED(struct cpu, .name = format("%d-bit ELF machine %d", bits, header.e_machine));
}

static void note_symbol(const struct symbol *symbol, void *state)
{
    struct object *object = state;
    const char *name = symbol->name;
    if (starts_with(name, REGISTRATION))
        strings_add(symbol->is_defined ? &object->registered : &object->awaited, format("%s", name));
    /* Link-time optimisation hides the real symbols. The linker takes these libraries only if it needs
       them. */
    if (equal(name, "__gnu_lto_slim"))
        object->uses_cxx = true;
    if (symbol->is_defined)
        return;
    if (starts_with(name, "__cuda") || (starts_with(name, "cuda") && isupper((unsigned char)name[4])))
        object->uses_cuda = true;
    if (*name == '_' && is_one_of(name, "_Z* __gxx_* __dynamic_cast __cxa_*") &&
        !is_one_of(name, "__cxa_atexit __cxa_finalize"))
        object->uses_cxx = true;
}

/* False if a section lies beyond the end of the file. */
static bool read_sections(Elf *elf, struct object *object, bool is_unlinked)
{
    size_t names = 0;
    size_t file_size = 0;
    struct gpu_list *linked = NULL;
    elf_rawfile(elf, &file_size);
    elf_getshdrstrndx(elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header))
            return false;
        if (header.sh_type != SHT_NOBITS &&
            (header.sh_offset > file_size || header.sh_size > file_size - header.sh_offset))
            return false;
        const char *name = elf_strptr(elf, names, header.sh_name);
        bool is_relocatable = is_unlinked && equal(name, "__nv_relfatbin");
        if (!is_relocatable && !equal(name, ".nv_fatbin"))
            continue;
        const Elf_Data *data = elf_rawdata(section, NULL);
        struct fatbin *fatbins = NULL;
        if (!data || !data->d_buf ||
            !fatbins_read((struct extent){.bytes = data->d_buf, .size = data->d_size}, NULL, &fatbins))
            return false;
        EACH (const struct fatbin, fatbin, fatbins) {
            fatbin_possible_gpus(fatbin, is_relocatable ? &object->gpus : &linked);
            object->release = fatbin->release ? fatbin->release : object->release;
        }
        object->has_relocatable_code |= is_relocatable;
        object->uses_cuda = true;
    }
    if (!object->has_relocatable_code)
        object->gpus = linked;
    return true;
}

static void read_dynamic_section(Elf *elf, struct binary *binary)
{
    GElf_Shdr header;
    Elf_Data *data = elf_section_data(elf, SHT_DYNAMIC, &header);
    GElf_Dyn entry;
    for (int i = 0; data && gelf_getdyn(data, i, &entry); i++) {
        bool is_name = entry.d_tag == DT_SONAME || entry.d_tag == DT_NEEDED;
        const char *name = is_name ? elf_strptr(elf, header.sh_link, entry.d_un.d_val) : NULL;
        if (name && entry.d_tag == DT_SONAME)
            binary->soname = format("%s", name);
        else if (name)
            strings_add(&binary->needed, format("%s", name));
    }
}

static bool read_object(Elf *elf, const char *member, void *state)
{
    struct binary *binary = state;
    binary->is_archive = member != NULL;
    size_t size = 0;
    const char *bytes = elf_rawfile(elf, &size);
    bool is_bitcode = size >= 4 && memcmp(bytes, "BC\xc0\xde", 4) == 0;
    GElf_Ehdr header;
    bool is_elf = gelf_getehdr(elf, &header) != NULL;
    binary->is_damaged |= !is_elf && size >= SELFMAG && memcmp(bytes, ELFMAG, SELFMAG) == 0;
    if (!is_elf && !is_bitcode)
        return true;

    struct object *object = NEW(struct object);
    object->name = member ? format("%s(%s)", binary->path, member) : binary->path;
    object->uses_cxx = is_bitcode;
    DL_APPEND(binary->objects, object);
    if (is_bitcode)
        return true;
    object->cpu = binary_cpu_of(elf);
    binary->is_shared = !member && header.e_type == ET_DYN;
    bool has_section_table =
        header.e_shoff <= size && (size_t)header.e_shnum * header.e_shentsize <= size - header.e_shoff;
    binary->is_damaged |= !has_section_table || (!binary->is_shared && !read_sections(elf, object, true));
    elf_each_symbol(elf, note_symbol, object);
    if (binary->is_shared)
        read_dynamic_section(elf, binary);
    return true;
}

const struct binary *binary_read(const char *path)
{
    struct binary *binary = BOXED(struct binary, .path = path);
    bool is_whole = elf_visit(path, read_object, binary);
    binary->is_damaged |= !is_whole;
    return binary;
}

static bool read_cpu(Elf *elf, const char *member, void *state)
{
    (void)member;
    const struct cpu **cpu = state;
    *cpu = binary_cpu_of(elf);
    return !*cpu;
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

static bool read_shared_gpus(Elf *elf, const char *member, void *object)
{
    return !member && read_sections(elf, object, false);
}

struct gpu_list *binary_shared_gpus(const char *path)
{
    struct object object = {0};
    elf_visit(path, read_shared_gpus, &object);
    return object.gpus;
}

static bool read_soname(Elf *elf, const char *member, void *binary)
{
    if (!member)
        read_dynamic_section(elf, binary);
    return false;
}

const char *binary_soname(const char *path)
{
    struct binary binary = {0};
    elf_visit(path, read_soname, &binary);
    return binary.soname;
}
