/* Decides which member of the device's record is which member of the host's. */
#pragma once

#include "layout/shape.h"

struct pair {
    const struct field *host;   /* null if only the device has it */
    const struct field *device; /* null if only the host has it */
    bool is_by_name;
    struct pair *next;
};

/* In the host's order, followed by what only the device has. */
struct pair *pair_fields(const struct shape *host, const struct shape *device);
