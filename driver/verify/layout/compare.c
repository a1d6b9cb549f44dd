#include "verify/layout/compare.h"

/* Members without a name can be paired only by their order among their own kind. */
enum group { GROUP_NONE, GROUP_NAMED, GROUP_BASE, GROUP_ANONYMOUS, GROUP_CAPTURE };

static enum group group_of(const struct field *field, bool is_lambda)
{
    /* The host's wrapper calls the captures f1, f2 and so on. */
    if (is_lambda)
        return GROUP_CAPTURE;
    if (field->name)
        return GROUP_NAMED;
    /* nvcc leaves out most empty bases. */
    if (field->shape->is_empty)
        return GROUP_NONE;
    return field->is_base ? GROUP_BASE : GROUP_ANONYMOUS;
}

/* The order says nothing if one side has more, or has one that may be empty. */
static bool has_same_order(const struct shape *host, const struct shape *device, enum group group)
{
    int surplus = 0;
    const struct shape *sides[] = {host, device};
    for (int side = 0; side < 2; side++) {
        EACH (const struct field, field, sides[side]->fields) {
            if (group_of(field, false) != group)
                continue;
            if (field->shape->kind == SHAPE_UNKNOWN)
                return false;
            surplus += side ? -1 : 1;
        }
    }
    return surplus == 0;
}

static bool belong_together(const struct field *host, const struct field *device, enum group group,
                            bool has_order)
{
    if (group == GROUP_NAMED)
        return strcmp(host->name, device->name) == 0;
    return group == GROUP_CAPTURE || (group != GROUP_NONE && (has_order || host->offset == device->offset));
}

/* In the host's order, followed by what only the device has. */
static struct pair *pair_fields(const struct shape *host, const struct shape *device)
{
    struct pair *unpaired = NULL;
    struct pair **end = &unpaired;
    EACH (const struct field, field, device->fields) {
        *end = NEW(struct pair);
        (*end)->device = field;
        end = &(*end)->next;
    }

    struct pair *pairs = NULL;
    end = &pairs;
    EACH (const struct field, field, host->fields) {
        enum group group = group_of(field, host->wraps_a_lambda);
        bool has_order = !field->name && has_same_order(host, device, group);
        struct pair **link = &unpaired;
        while (*link && (group_of((*link)->device, host->wraps_a_lambda) != group ||
                         !belong_together(field, (*link)->device, group, has_order)))
            link = &(*link)->next;
        struct pair *pair = *link ? *link : NEW(struct pair);
        *link = pair->next;
        pair->host = field;
        pair->is_by_name = pair->device && group == GROUP_NAMED;
        *end = pair;
        end = &pair->next;
    }
    *end = unpaired;
    return pairs;
}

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

static void report(struct comparison *comparison, const void *cause, const char *text)
{
    struct difference *difference = BOXED(struct difference, .cause = cause, .text = text);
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
