/* What a target needs and this machine lacks, found by the same steps as a build takes. */
#pragma once

#include "resolve/context.h"

struct missing_parts {
    int cuda;                      /* the release that everything is fetched for */
    const char *installed_toolkit; /* of that release, if one is here and was not fetched */
    struct strings parts;
    bool has_no_runtime; /* and none is published */
};

/* `named` are parts to fetch in any case, and `cuda` is the release of a lock file, or 0. */
struct missing_parts find_missing_parts(struct context *context, struct invocation *invocation,
                                        struct strings named, int cuda);
