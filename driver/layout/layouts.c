#include "layout/layouts.h"

#include "layout/cubins.h"
#include "layout/parameters.h"

#include <elfutils/libdwfl.h>
#include <string.h>

struct check {
    struct table *stubs;
    struct readers readers; /* the device's is for the cubin at hand */
    struct table *culprits;
    struct layout_report report;
};

static void check_kernel(struct check *check, struct function *kernel, unsigned arch)
{
    const struct comparison *comparison =
        compare_kernel(&check->readers, stubs_for(check->stubs, kernel), kernel);
    check->report.kernels++;
    if (!comparison)
        return;
    check->report.kernels_compared +=
        !check->readers.host.has_lost_types && !check->readers.device.has_lost_types;
    check->report.moves_data |= comparison->moves_data;
    EACH (const struct difference, each, comparison->differences) {
        const char *sentence = format("in the kernel %s, %s", kernel_name(kernel), each->text);
        if (table_add(&check->culprits, each->culprit ? format("%p", each->culprit) : sentence, NULL))
            strings_add(&check->report.differences, format("%s (sm_%u)", sentence, arch));
    }
}

/* No relocation touches the types in a cubin, so it is read as it is. */
static void check_cubin(const struct cubin *cubin, void *state)
{
    struct check *check = state;
    Elf *elf = elf_memory(cubin->bytes, cubin->size);
    Dwarf *device = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    check->readers.device = (struct shape_reader){0};
    if (device)
        EACH (struct function, kernel, kernels_of(device))
            check_kernel(check, kernel, cubin->arch);
    dwarf_end(device);
    elf_end(elf);
}

static void check_fatbins(struct check *check, Elf *elf)
{
    size_t names;
    GElf_Shdr header;
    if (elf_getshdrstrndx(elf, &names))
        return;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name = gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name || (strcmp(name, ".nv_fatbin") != 0 && strcmp(name, "__nv_relfatbin") != 0))
            continue;
        const Elf_Data *data = elf_getdata(section, NULL);
        if (data && data->d_buf)
            cubins_visit(data->d_buf, data->d_size, check_cubin, check);
    }
}

/* libdwfl's own search would ask debuginfod servers. */
static int find_no_other_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word checksum, char **found)
{
    (void)module, (void)user, (void)name, (void)base, (void)file, (void)link, (void)checksum, (void)found;
    return -1;
}

struct layout_report layouts_compare(const char *object)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_no_other_file,
                                             .section_address = dwfl_offline_section_address};
    struct check check = {0};
    /* libdwfl applies the object's relocations, whatever its CPU. */
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_offline(session, object, object, -1);
    Dwarf_Addr bias;
    Dwarf *host = module ? dwfl_module_getdwarf(module, &bias) : NULL;
    if (host) {
        check.stubs = stubs_of(host);
        check_fatbins(&check, dwarf_getelf(host));
    }
    dwfl_end(session);
    return check.report;
}
