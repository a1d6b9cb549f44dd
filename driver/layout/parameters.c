#include "layout/parameters.h"

#include <string.h>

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

struct comparison *compare_kernel(struct readers *readers, struct function *stubs, struct function *kernel)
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
