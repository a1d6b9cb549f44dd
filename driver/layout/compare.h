/* Compares the two sides' views of one parameter, and of all that it leads to. */
#pragma once

#include "layout/shape.h"

struct difference {
    const void *culprit; /* the same for every kernel that reaches this type */
    const char *text;    /* "TYPE (at PATH) is X on the host and Y on the device" */
    struct difference *next;
};

struct comparison {
    struct difference *differences;
    bool moves_data; /* one of them changes an offset, or the size of the parameter */
    size_t likeness; /* how many members were found by name on both sides */
    struct table *verdicts;
    struct pending_records *pending;
};

struct comparison *compare_parameter(const char *name, const struct shape *host, const struct shape *device);
