#include "nvcc-cross/front-end.h"

#if __NVCC_CROSS_AARCH64_GCC && __NVCC_CROSS_BEFORE(13, 2)
#include "nvcc-cross/acle-builtins.h"
/* These two names are CUDA's, for the device. */
#define __clz __nvcc_cross_clz
#define __clzll __nvcc_cross_clzll
/* A pragma declares it. */
#define __arm_data512_t struct __arm_data512_t
#include_next <arm_acle.h>
#undef __clz
#undef __clzll
#undef __arm_data512_t
#elif !defined(__aarch64__) || !__NVCC_CROSS_BEFORE(12, 8)
#include_next <arm_acle.h>
#elif !defined(__NVCC_CROSS_REFUSED_ACLE)
#define __NVCC_CROSS_REFUSED_ACLE
#error                                                                                                       \
    "nvcc before 12.8 cannot read clang's arm_acle.h: use --cross-backend=clang, or gcc as the host compiler"
#endif
