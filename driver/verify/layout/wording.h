/* The words for a difference, and for the way from a parameter to it. */
#pragma once

#include "verify/layout/compare.h"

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
