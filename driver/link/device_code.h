/* The GPU code in the objects and archives of a link. */
#pragma once

#include "binary/binary.h"
#include "link/link.h"

struct device_code {
    const struct object *object;
    bool is_pending;  /* relocatable, and no device link among the inputs covers it */
    bool is_optional; /* a member that is linked only if something refers to it */
    struct device_code *prev, *next;
};

/* Leaves out CUDA's own libraries, and shared ones. */
struct device_code *device_code_in(const struct context *context, const struct invocation *invocation);

/* Whether nvcc runs nvlink for this command. */
bool runs_device_link(const struct invocation *invocation);
