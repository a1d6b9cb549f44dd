/* Finds each kernel in the device's debug information, and the function that launches it in the host's. */
#pragma once

#include "verify/layout/shape.h"

struct function {
    Dwarf_Die entry;
    const char *symbol; /* the kernel's */
    struct function *next;
};

/* In the order of the debug information. */
struct function *kernels_of(Dwarf *device);
/* As the source has it, less template arguments. */
const char *kernel_name(struct function *kernel);

struct table *stubs_of(Dwarf *host);
/* The stubs of which one is this kernel's. There are several where the symbol does not tell them apart. */
struct function *stubs_for(struct table *stubs, const struct function *kernel);
