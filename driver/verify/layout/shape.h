/* How a type lies in memory, in terms that are the same whichever compiler described it. */
#pragma once

#include "base/base.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum shape_kind {
    SHAPE_UNKNOWN, /* void, a function, or only declared: it agrees with anything */
    SHAPE_INTEGER,
    SHAPE_FLOAT,
    SHAPE_OPAQUE, /* only its size is known */
    SHAPE_POINTER,
    SHAPE_ARRAY,
    SHAPE_RECORD,
};

struct field {
    const char *name; /* null for a base and for an anonymous member */
    const struct shape *shape;
    uint64_t offset; /* in bits */
    uint64_t width;  /* in bits */
    bool is_base;
    bool is_bit_field;
    struct field *next;
};

struct shape {
    enum shape_kind kind;
    const char *name;  /* may be null */
    const char *alias; /* the nearest typedef that led here, or null */
    uint64_t size;
    const struct shape *target; /* of a pointer; of an array, the element of its last dimension */
    uint64_t count;             /* of an array, over all dimensions */
    struct field *fields;       /* by offset; no vtable pointers, virtual bases or unnamed bit-fields */
    bool is_reference;
    bool is_union;
    bool is_empty;       /* a record with no data */
    bool is_unpadded;    /* nvcc's copy of a base class, whose size leaves out the padding at its end */
    bool is_host_only;   /* a long double or a vector, for which device code has no room */
    bool wraps_a_lambda; /* what stands for an extended lambda in nvcc's host code */
};

/* One for each file. The shapes' names point into its debug information. */
struct shape_reader {
    struct table *known;
    struct pending_pointer *pending;
    bool has_lost_types; /* as libdw does those of -fdebug-types-section, before they are linked */
};

/* The type of a parameter or member. Never null. */
const struct shape *shape_of(struct shape_reader *reader, Dwarf_Die *entry);

/* Declares `child`, a Dwarf_Die *. */
#define EACH_CHILD(child, parent)                                                                            \
    for (Dwarf_Die child##_place, *child = dwarf_child(parent, &child##_place) ? NULL : &child##_place;      \
         child; child = dwarf_siblingof(child, child) ? NULL : child)

/* Null if it has none. */
const char *entry_text(Dwarf_Die *entry, unsigned attribute);

/* Finds each kernel in the device's debug information, and the function that launches it in the host's. */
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
