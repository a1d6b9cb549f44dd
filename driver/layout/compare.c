#include "layout/compare.h"

#include "layout/pairing.h"
#include "layout/wording.h"

enum verdict {
    SAME,
    DIFFERS,  /* for whatever holds it to report */
    REPORTED, /* a record within it was, which also explains what has moved around that */
};

/* Records behind pointers wait their turn, so each is reached by its shortest path. */
struct pending_records {
    const struct shape *host;
    const struct shape *device;
    const char *path;
    struct pending_records *next;
};

/* Ends `int *` chains that damaged debug information has made circular. */
enum { MOST_INDIRECTIONS = 32 };

static enum verdict compare_records(struct comparison *comparison, const char *path, const struct shape *host,
                                    const struct shape *device);

static void report(struct comparison *comparison, const void *culprit, const char *text)
{
    struct difference *difference = BOXED(struct difference, .culprit = culprit, .text = text);
    LL_APPEND(comparison->differences, difference);
}

/* nvcc holds some 2-byte floats in integers. */
static bool mixes_float_and_integer(const struct shape *a, const struct shape *b)
{
    return a->size >= 4 && ((a->kind == SHAPE_FLOAT && b->kind == SHAPE_INTEGER) ||
                            (a->kind == SHAPE_INTEGER && b->kind == SHAPE_FLOAT));
}

/* The device's debug information gives such a type the host's size, which its code does not. */
static bool holds_host_only(const struct shape *shape)
{
    if (!shape->is_union)
        EACH (const struct field, field, shape->fields)
            if (holds_host_only(field->shape))
                return true;
    return shape->is_host_only || (shape->kind == SHAPE_ARRAY && holds_host_only(shape->target));
}

static bool changes_size(enum verdict verdict, const struct shape *host, const struct shape *device)
{
    return verdict != SAME && (host->size != device->size || holds_host_only(host));
}

static enum verdict compare_shapes(struct comparison *comparison, const char *path, const struct shape *host,
                                   const struct shape *device, int indirections)
{
    if (host->kind == SHAPE_UNKNOWN || device->kind == SHAPE_UNKNOWN || indirections > MOST_INDIRECTIONS)
        return SAME;
    enum shape_kind kind = host->kind == device->kind ? host->kind : SHAPE_OPAQUE;
    if (kind == SHAPE_RECORD && indirections) {
        struct pending_records *records = BOXED(struct pending_records, host, device, path, NULL);
        LL_APPEND(comparison->pending, records);
        return SAME;
    }
    if (kind == SHAPE_RECORD)
        return compare_records(comparison, path, host, device);
    if (kind == SHAPE_ARRAY && host->count == device->count) {
        enum verdict verdict =
            compare_shapes(comparison, path_to_element(path), host->target, device->target, indirections);
        comparison->moves_data |= host->count > 1 && changes_size(verdict, host, device);
        return verdict;
    }
    if (host->size != device->size || mixes_float_and_integer(host, device))
        return DIFFERS;
    if (kind == SHAPE_POINTER)
        return compare_shapes(comparison, host->is_reference ? path : path_to_target(path), host->target,
                              device->target, indirections + 1);
    return SAME;
}

/* Whether the first thing in it that the device has no room for is also the last, as in max_align_t. */
static bool ends_with_host_only(const struct shape *shape)
{
    EACH (const struct field, field, shape->fields)
        if (field->shape->is_host_only)
            return !field->next;
    return shape->is_host_only;
}

static bool holds_data(const struct field *field)
{
    return field->width && !field->shape->is_empty;
}

/* Whether it lies where the other side has only padding. Other names for the same bytes do no harm. */
static bool is_extra(const struct field *field, const struct shape *other)
{
    EACH (const struct field, each, other->fields) {
        bool may_reach = each->shape->kind == SHAPE_UNKNOWN || each->offset + each->width > field->offset;
        if (!each->shape->is_empty && may_reach && each->offset < field->offset + field->width)
            return false;
    }
    return holds_data(field);
}

/* What is wrong with a member that both sides have, or null. */
static const char *compare_fields(struct comparison *comparison, const char *path, const struct pair *pair,
                                  bool *has_reported)
{
    const struct field *host = pair->host;
    const struct field *device = pair->device;
    bool has_moved = host->offset != device->offset && holds_data(host);
    comparison->moves_data |= has_moved;
    if (host->is_bit_field || device->is_bit_field)
        return host->offset == device->offset && host->width == device->width ? NULL : bits_differ(pair);
    enum verdict verdict =
        compare_shapes(comparison, path_to_field(path, pair), host->shape, device->shape, 0);
    *has_reported |= verdict == REPORTED;
    comparison->moves_data |=
        verdict != SAME && holds_host_only(host->shape) && host->next && host->next->offset > host->offset;
    if (verdict == DIFFERS)
        return member_types_differ(pair);
    return has_moved ? offsets_differ(pair) : NULL;
}

static enum verdict judge_records(struct comparison *comparison, const char *path, const struct shape *host,
                                  const struct shape *device)
{
    const char *fault = NULL;
    const char *extra = NULL;
    bool has_reported = false;
    EACH (const struct pair, pair, pair_fields(host, device)) {
        if (!pair->host || !pair->device) {
            if (!extra && is_extra(pair->host ? pair->host : pair->device, pair->host ? device : host))
                extra = member_is_extra(pair);
            continue;
        }
        comparison->likeness += pair->is_by_name;
        /* A union keeps its size around such a member, which is commonly there only to align it. */
        if (host->is_union && ends_with_host_only(pair->host->shape))
            continue;
        const char *found = compare_fields(comparison, path, pair, &has_reported);
        fault = fault ? fault : found;
    }
    if (has_reported)
        return REPORTED;
    fault = fault ? fault : extra;
    if (!fault && host->size != device->size && !device->is_unpadded)
        fault = sizes_differ(host, device);
    if (fault)
        report(comparison, host, about_record(host, path, fault));
    return fault ? REPORTED : SAME;
}

static enum verdict compare_records(struct comparison *comparison, const char *path, const struct shape *host,
                                    const struct shape *device)
{
    const char *key = format("%p %p", (const void *)host, (const void *)device);
    enum verdict *verdict = table_get(comparison->verdicts, key);
    if (!verdict) {
        verdict = NEW(enum verdict);
        table_add(&comparison->verdicts, key, verdict);
        *verdict = judge_records(comparison, path, host, device);
    }
    return *verdict;
}

struct comparison *compare_parameter(const char *name, const struct shape *host, const struct shape *device)
{
    struct comparison *comparison = NEW(struct comparison);
    /* nvcc's stubs take classes by reference. */
    if (host->is_reference && device->kind != SHAPE_POINTER)
        host = host->target;
    enum verdict verdict = compare_shapes(comparison, name, host, device, 0);
    comparison->moves_data |= changes_size(verdict, host, device);
    if (verdict == DIFFERS)
        report(comparison, NULL, parameter_types_differ(name, host, device));
    for (; comparison->pending; comparison->pending = comparison->pending->next)
        compare_records(comparison, comparison->pending->path, comparison->pending->host,
                        comparison->pending->device);
    return comparison;
}
