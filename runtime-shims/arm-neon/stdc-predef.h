/* gcc reads this before every source. */
#include_next <stdc-predef.h>

#include "nvcc-cross/front-end.h"

/* The first use is the error, and disarms the rest. */
#if __NVCC_CROSS_AARCH64_GCC && __NVCC_CROSS_BEFORE(12, 2) && !defined(__fp16)
#define __NVCC_CROSS_FP16_ERROR
#pragma push_macro("__NVCC_CROSS_FP16_ERROR")
#undef __NVCC_CROSS_FP16_ERROR
/* clang-format off */
#define __NVCC_CROSS_FP16_ERROR \
    _Pragma("GCC error \"nvcc before 12.2 has no __fp16: use --cross-backend=clang, or move that code to a .cpp file\"")
/* clang-format on */
#define __fp16 __NVCC_CROSS_FP16_ERROR _Pragma("pop_macro(\"__NVCC_CROSS_FP16_ERROR\")")
#endif
