/* Compares the two sides' views of one parameter, and of all that it leads to. */
#pragma once

#include "verify/layout/shape.h"

struct pair {
    const struct field *host;   /* null if only the device has it */
    const struct field *device; /* null if only the host has it */
    bool is_by_name;
    struct pair *next;
};

struct difference {
    const void *cause; /* the same for every kernel that reaches this type */
    const char *text;  /* "TYPE (at PATH) is X on the host and Y on the device" */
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

/* The words for a difference, and for the way from a parameter to it. */

/* Paths read like C expressions. */
const char *path_to_target(const char *pointer);
const char *path_to_element(const char *array);
const char *path_to_field(const char *record, const struct pair *pair);

/* Each of these is a fault for about_record(). */
const char *sizes_differ(const struct shape *host, const struct shape *device);
const char *offsets_differ(const struct pair *pair);
const char *bits_differ(const struct pair *pair);
const char *member_types_differ(const struct pair *pair);
const char *member_is_extra(const struct pair *pair);

const char *about_record(const struct shape *host, const char *path, const char *fault);
const char *parameter_types_differ(const char *name, const struct shape *host, const struct shape *device);
