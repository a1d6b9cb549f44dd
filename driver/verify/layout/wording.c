#include "verify/layout/compare.h"

#include <inttypes.h>

enum { LONGEST_NAME = 100, MOST_STARS = 8 };

const char *path_to_target(const char *pointer)
{
    return format("*%s", pointer);
}

static const char *as_operand(const char *path)
{
    return *path == '*' ? format("(%s)", path) : path;
}

const char *path_to_element(const char *array)
{
    return format("%s[0]", as_operand(array));
}

/* The device's comes first, as only it knows what a lambda's captures are called. */
static const char *field_name(const struct pair *pair)
{
    return pair->device && pair->device->name ? pair->device->name : pair->host ? pair->host->name : NULL;
}

const char *path_to_field(const char *record, const struct pair *pair)
{
    const char *name = field_name(pair);
    if (!name)
        return record;
    return *record == '*' ? format("%s->%s", as_operand(record + 1), name) : format("%s.%s", record, name);
}

static const char *plain_name(const struct shape *shape)
{
    const char *name = shape->name ? shape->name : shape->alias;
    if (shape->wraps_a_lambda)
        return "a lambda";
    if (!name)
        return shape->kind == SHAPE_UNKNOWN ? "void"
               : shape->is_union            ? "an unnamed union"
                                            : "an unnamed type";
    return format("%.*s%s", LONGEST_NAME, name, strlen(name) > LONGEST_NAME ? "..." : "");
}

static const char *bytes(uint64_t count)
{
    return format("%" PRIu64 " byte%s", count, count == 1 ? "" : "s");
}

/* "float[4] (16 bytes)", or "a pointer (8 bytes) to float (4 bytes)". */
static const char *described(const struct shape *shape, int depth)
{
    if (shape->kind == SHAPE_UNKNOWN || depth > MOST_STARS)
        return plain_name(shape);
    if (shape->kind == SHAPE_POINTER)
        return format("a pointer (%s) to %s", bytes(shape->size), described(shape->target, depth + 1));
    if (shape->kind != SHAPE_ARRAY)
        return format("%s (%s)", plain_name(shape), bytes(shape->size));
    if (shape->target->kind == SHAPE_POINTER)
        return format("%" PRIu64 " times %s", shape->count, described(shape->target, depth + 1));
    return format("%s[%" PRIu64 "] (%s)", plain_name(shape->target), shape->count, bytes(shape->size));
}

static const char *member(const struct pair *pair)
{
    const struct field *field = pair->host ? pair->host : pair->device;
    if (field->is_base)
        return format("the base %s", plain_name(field->shape));
    return field_name(pair) ? format("the member %s", field_name(pair)) : "an unnamed member";
}

static const char *on_each_side(const char *host, const char *device)
{
    return format("%s on the host and %s on the device", host, device);
}

const char *sizes_differ(const struct shape *host, const struct shape *device)
{
    return format("takes %s", on_each_side(bytes(host->size), bytes(device->size)));
}

static const char *offset(const struct field *field)
{
    return format("at offset %" PRIu64, field->offset / 8);
}

const char *offsets_differ(const struct pair *pair)
{
    return format("has %s %s", member(pair), on_each_side(offset(pair->host), offset(pair->device)));
}

static const char *bits(const struct field *field)
{
    return format("in bits %" PRIu64 " to %" PRIu64, field->offset, field->offset + field->width - 1);
}

const char *bits_differ(const struct pair *pair)
{
    return format("has %s %s", member(pair), on_each_side(bits(pair->host), bits(pair->device)));
}

const char *member_types_differ(const struct pair *pair)
{
    return format("has %s as %s", member(pair),
                  on_each_side(described(pair->host->shape, 0), described(pair->device->shape, 0)));
}

const char *member_is_extra(const struct pair *pair)
{
    return format("has %s %s", member(pair),
                  on_each_side(pair->host ? offset(pair->host) : "nowhere",
                               pair->device ? offset(pair->device) : "nowhere"));
}

const char *about_record(const struct shape *host, const char *path, const char *fault)
{
    return format("%s (at %s) %s", plain_name(host), path, fault);
}

const char *parameter_types_differ(const char *name, const struct shape *host, const struct shape *device)
{
    return format("the parameter %s is %s", name, on_each_side(described(host, 0), described(device, 0)));
}
