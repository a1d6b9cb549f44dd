#include "verify/layout/shape.h"

/* Of types within types. Only damaged debug information gets there. */
enum { DEEPEST = 1000 };

#define ABSENT UINT64_MAX

/* Pointers are followed last, so that no record is met again while it is half read. */
struct pending_pointer {
    struct shape *shape;
    Dwarf_Die entry;
    struct pending_pointer *next;
};

static const struct shape unknown;

static const struct shape *read_type_of(struct shape_reader *reader, Dwarf_Die *entry, int depth);

static uint8_t address_size(Dwarf_Die *entry)
{
    Dwarf_Die unit;
    uint8_t size = 0;
    dwarf_diecu(entry, &unit, &size, NULL);
    return size;
}

static Dwarf_Word entry_number(Dwarf_Die *entry, unsigned attribute, Dwarf_Word fallback)
{
    Dwarf_Attribute value;
    Dwarf_Word number;
    return dwarf_formudata(dwarf_attr(entry, attribute, &value), &number) ? fallback : number;
}

static void read_base_type(Dwarf_Die *entry, struct shape *shape)
{
    Dwarf_Word encoding = entry_number(entry, DW_AT_encoding, 0);
    shape->kind = encoding == DW_ATE_float           ? SHAPE_FLOAT
                  : encoding == DW_ATE_complex_float ? SHAPE_OPAQUE
                                                     : SHAPE_INTEGER;
    shape->is_host_only = starts_with(shape->name, "long double");
    /* nvcc describes a long double as a double of the host's size. Its code then leaves room for a real
       double, so the offsets that it states after one are not those that it uses. */
    if (starts_with(shape->name, "double"))
        shape->size = 8;
}

static uint64_t dimension(Dwarf_Die *range)
{
    /* No elements are written as an upper bound of -1, in the width of an address. */
    uint64_t last = entry_number(range, DW_AT_upper_bound, ABSENT);
    return entry_number(range, DW_AT_count, last == UINT32_MAX && address_size(range) == 4 ? 0 : last + 1);
}

static void read_array(struct shape_reader *reader, Dwarf_Die *entry, struct shape *shape, int depth)
{
    const struct shape *element = read_type_of(reader, entry, depth);
    bool is_nested = element->kind == SHAPE_ARRAY;
    shape->target = is_nested ? element->target : element;
    shape->count = is_nested ? element->count : 1;
    EACH_CHILD (range, entry)
        shape->count *= dimension(range);
    shape->size = shape->count * shape->target->size;
    shape->is_host_only = element->is_host_only || dwarf_hasattr(entry, DW_AT_GNU_vector);
    shape->kind = element->kind == SHAPE_UNKNOWN ? SHAPE_UNKNOWN : SHAPE_ARRAY;
}

/* In bytes. ABSENT for a virtual base, whose place is found at run time. */
static uint64_t member_location(Dwarf_Die *member)
{
    Dwarf_Attribute location;
    Dwarf_Op *steps;
    size_t count;
    if (!dwarf_attr(member, DW_AT_data_member_location, &location))
        return 0;
    /* libdw gives a plain number in this form too. */
    bool is_fixed = !dwarf_getlocation(&location, &steps, &count) && count == 1 &&
                    (steps->atom == DW_OP_plus_uconst || steps->atom == DW_OP_constu);
    return is_fixed ? steps->number : ABSENT;
}

static void place_bit_field(Dwarf_Die *member, struct field *field)
{
    field->width = entry_number(member, DW_AT_bit_size, 0);
    field->offset = entry_number(member, DW_AT_data_bit_offset, field->offset);
    /* Before DWARF 4, it is counted from the top bit of a storage unit. */
    if (dwarf_hasattr(member, DW_AT_bit_offset))
        field->offset += 8 * entry_number(member, DW_AT_byte_size, field->shape->size) -
                         entry_number(member, DW_AT_bit_offset, 0) - field->width;
}

/* nvcc lowers C++ to C first, so a base becomes a member: a prefix, and the mangled name of its type. */
static bool is_lowered(const char *name, const char *prefix)
{
    return starts_with(name, prefix) && strspn(name + strlen(prefix), "0123456789NSZ") > 0;
}

/* Each compiler describes these in its own way, or not at all. */
static bool is_bookkeeping(const char *name)
{
    return starts_with(name, "_vptr.") || starts_with(name, "_vptr$") || starts_with(name, "__vptr") ||
           is_lowered(name, "__v_");
}

/* Null for what takes no part in the comparison. */
static struct field *read_field(struct shape_reader *reader, Dwarf_Die *member, int depth)
{
    int tag = dwarf_tag(member);
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || dwarf_hasattr(member, DW_AT_declaration))
        return NULL;
    const char *name = entry_text(member, DW_AT_name);
    uint64_t location = member_location(member);
    if (location == ABSENT || is_bookkeeping(name))
        return NULL;

    struct field *field = NEW(struct field);
    field->is_base = tag == DW_TAG_inheritance || is_lowered(name, "__b_");
    field->name = field->is_base ? NULL : name;
    field->shape = read_type_of(reader, member, depth);
    field->offset = 8 * location;
    field->width = 8 * field->shape->size;
    /* nvcc also gives a width to a vector. */
    field->is_bit_field = dwarf_hasattr(member, DW_AT_bit_size) && field->shape->kind == SHAPE_INTEGER;
    if (field->is_bit_field)
        place_bit_field(member, field);
    return field->is_bit_field && !name ? NULL : field;
}

static int by_offset(const struct field *a, const struct field *b)
{
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void read_record(struct shape_reader *reader, Dwarf_Die *entry, struct shape *shape, int depth)
{
    /* nvcc gives a size of 0 to a type whose members device code has no use for. */
    if (!shape->size || dwarf_hasattr(entry, DW_AT_declaration))
        return;
    shape->is_empty = true;
    struct field **end = &shape->fields;
    EACH_CHILD (member, entry) {
        struct field *field = read_field(reader, member, depth);
        if (!field)
            continue;
        shape->is_empty &= field->shape->is_empty;
        *end = field;
        end = &field->next;
    }
    LL_SORT(shape->fields, by_offset);
    shape->kind = SHAPE_RECORD;
    shape->is_union = dwarf_tag(entry) == DW_TAG_union_type;
    shape->is_unpadded = starts_with(shape->name, "__SO__");
    shape->wraps_a_lambda =
        starts_with(shape->name, "__nv_dl_wrapper_t<") || starts_with(shape->name, "__nv_hdl_wrapper_t<");
    if (starts_with(shape->name, "__nv_lambda_array_wrapper<") && shape->fields &&
        shape->fields->shape->kind == SHAPE_ARRAY)
        *shape = *shape->fields->shape;
}

static void read_pointer(struct shape_reader *reader, Dwarf_Die *entry, struct shape *shape)
{
    shape->kind = SHAPE_POINTER;
    shape->size = entry_number(entry, DW_AT_byte_size, address_size(entry));
    shape->is_reference = dwarf_tag(entry) != DW_TAG_pointer_type;
    reader->pending = BOXED(struct pending_pointer, shape, *entry, reader->pending);
}

/* While it is being read a shape is unknown, which ends a cycle in damaged debug information. */
static void read_shape(struct shape_reader *reader, Dwarf_Die *entry, struct shape *shape, int depth)
{
    shape->name = entry_text(entry, DW_AT_name);
    shape->size = entry_number(entry, DW_AT_byte_size, 0);
    switch (dwarf_tag(entry)) {
    case DW_TAG_base_type:
        read_base_type(entry, shape);
        break;
    case DW_TAG_enumeration_type:
        shape->kind = shape->size ? SHAPE_INTEGER : SHAPE_UNKNOWN;
        break;
    case DW_TAG_pointer_type:
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        read_pointer(reader, entry, shape);
        break;
    case DW_TAG_array_type:
        read_array(reader, entry, shape, depth);
        break;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        read_record(reader, entry, shape, depth);
        break;
    default:
        break;
    }
}

/* False for void. */
static bool entry_type(Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Attribute value;
    return dwarf_formref_die(dwarf_attr_integrate(entry, DW_AT_type, &value), type);
}

static const struct shape *read_type_of(struct shape_reader *reader, Dwarf_Die *entry, int depth)
{
    Dwarf_Die declared;
    Dwarf_Die type;
    if (!dwarf_hasattr_integrate(entry, DW_AT_type))
        return &unknown;
    int peeled = depth <= DEEPEST && entry_type(entry, &declared) ? dwarf_peel_type(&declared, &type) : -1;
    reader->has_lost_types |= peeled < 0 || dwarf_hasattr(&type, DW_AT_signature);
    if (peeled)
        return &unknown;
    const char *key = format("%p", type.addr);
    struct shape *shape = table_get(reader->known, key);
    if (!shape) {
        shape = NEW(struct shape);
        table_add(&reader->known, key, shape);
        read_shape(reader, &type, shape, depth + 1);
    }
    if (!shape->alias && dwarf_tag(&declared) == DW_TAG_typedef)
        shape->alias = entry_text(&declared, DW_AT_name);
    return shape;
}

const struct shape *shape_of(struct shape_reader *reader, Dwarf_Die *entry)
{
    const struct shape *shape = read_type_of(reader, entry, 0);
    while (reader->pending) {
        struct pending_pointer *pointer = reader->pending;
        reader->pending = pointer->next;
        pointer->shape->target = read_type_of(reader, &pointer->entry, 0);
    }
    return shape;
}

const char *entry_text(Dwarf_Die *entry, unsigned attribute)
{
    Dwarf_Attribute value;
    return dwarf_formstring(dwarf_attr_integrate(entry, attribute, &value));
}
