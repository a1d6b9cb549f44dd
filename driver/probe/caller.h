/* The processes that started this one. */
#pragma once

#include "base/strings.h"

struct caller {
    const char *program;
    struct strings argv;
};

/* The nearest whose program is one of `names`, a list for is_one_of(); or null. */
const struct caller *caller_named(const char *names);
