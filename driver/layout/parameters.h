/* Sets a kernel's parameters beside those of its stub. */
#pragma once

#include "layout/compare.h"
#include "layout/kernels.h"

struct readers {
    struct shape_reader host;
    struct shape_reader device;
};

/* `stubs` are those that could be the kernel's. Null if it cannot be compared with any. */
struct comparison *compare_kernel(struct readers *readers, struct function *stubs, struct function *kernel);
