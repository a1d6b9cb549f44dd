#include "layout/pairing.h"

#include <string.h>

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

struct pair *pair_fields(const struct shape *host, const struct shape *device)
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
