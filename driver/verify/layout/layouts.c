#include "verify/layout/layouts.h"

#include "verify/layout/compare.h"
#include "verify/layout/cubins.h"

#include <elfutils/libdwfl.h>

struct readers {
    struct shape_reader host;
    struct shape_reader device;
};

struct parameter {
    const char *name;
    const struct shape *shape;
    struct parameter *next;
};

static struct parameter *parameters_of(struct shape_reader *reader, struct function *function, size_t *count)
{
    struct parameter *parameters = NULL;
    *count = 0;
    EACH_CHILD (entry, &function->entry) {
        if (dwarf_tag(entry) != DW_TAG_formal_parameter)
            continue;
        ++*count;
        const char *name = entry_text(entry, DW_AT_name);
        struct parameter *parameter = NEW(struct parameter);
        parameter->name = name ? name : format("#%zu", *count);
        parameter->shape = shape_of(reader, entry);
        LL_APPEND(parameters, parameter);
    }
    return parameters;
}

/* Of two comparisons that could each be the true one, one that finds nothing clears the code. */
static struct comparison *likelier(struct comparison *a, struct comparison *b)
{
    if (!a || !b)
        return a ? a : b;
    if (!a->differences || !b->differences)
        return a->differences ? b : a;
    return b->likeness > a->likeness ? b : a;
}

/* nvcc's stub names a lambda's wrapper with a typedef, which is the device's name for that lambda. */
static bool is_another_lambda(const struct shape *host, const struct shape *device)
{
    const struct shape *wrapper = host->is_reference ? host->target : host;
    return wrapper->wraps_a_lambda && starts_with(wrapper->alias, "_Z") && starts_with(device->name, "_Z") &&
           strcmp(wrapper->alias, device->name) != 0;
}

/* The device does not describe an unused __grid_constant__ parameter, so its own may be further on. */
static struct comparison *compare_within(const struct parameter *host, size_t left_out,
                                         const struct parameter *device)
{
    struct comparison *best = NULL;
    for (size_t i = 0; host && i <= left_out; i++, host = host->next)
        if (!is_another_lambda(host->shape, device->shape))
            best = likelier(best, compare_parameter(device->name, host->shape, device->shape));
    return best;
}

static struct comparison *compare_lists(const struct parameter *host, size_t left_out,
                                        const struct parameter *device)
{
    struct comparison *all = NEW(struct comparison);
    for (; host && device; host = host->next, device = device->next) {
        struct comparison *one = compare_within(host, left_out, device);
        if (!one)
            return NULL;
        LL_CONCAT(all->differences, one->differences);
        all->moves_data |= one->moves_data && one->differences;
        all->likeness += one->likeness;
    }
    return all;
}

/* `stubs` are those that could be the kernel's. Null if it cannot be compared with any. */
static struct comparison *compare_kernel(struct readers *readers, struct function *stubs,
                                         struct function *kernel)
{
    size_t device_count;
    const struct parameter *device = parameters_of(&readers->device, kernel, &device_count);
    struct comparison *best = NULL;
    EACH (struct function, stub, stubs) {
        size_t host_count;
        const struct parameter *host = parameters_of(&readers->host, stub, &host_count);
        /* Line information alone describes no parameter. */
        if (host_count >= device_count && (device || !host))
            best = likelier(best, compare_lists(host, host_count - device_count, device));
    }
    return best;
}

struct check {
    struct table *stubs;
    struct readers readers; /* the device's is for the cubin at hand */
    struct table *reported_types;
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
        if (table_add(&check->reported_types, each->cause ? format("%p", each->cause) : sentence, NULL))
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
