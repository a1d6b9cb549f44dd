/* Gets a target's parts: from the store where it has them, and else from the package clients. */
#pragma once

#include "store/fetch_record.h"
#include "store/missing_parts.h"

struct gathered {
    struct fetched fetched;  /* as it is now in the store */
    struct strings problems; /* for each part that cannot be had: why, and the way to get it */
    bool is_changed;
};

/* Keeps what the target has already. `lock` may be null. The store must be locked. */
struct gathered gather(const struct context *context, struct missing_parts missing,
                       const struct fetched *lock);
