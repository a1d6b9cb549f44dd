#include "nvcc-cross/front-end.h"

#if !defined(__aarch64__) || !__NVCC_CROSS_BEFORE(12, 2)
#if __NVCC_CROSS_AARCH64_GCC && __NVCC_CROSS_BEFORE(12, 8)
__NVCC_CROSS_BUILTIN_OF_TYPE(__bf16, bfcvtbf)
__NVCC_CROSS_BUILTIN(bfcvtsf)
#endif
#include_next <arm_bf16.h>
#elif !defined(__NVCC_CROSS_REFUSED_BF16)
#define __NVCC_CROSS_REFUSED_BF16
#error                                                                                                       \
    "nvcc before 12.2 has no __bf16: use --cross-backend=clang, or move the code that needs arm_bf16.h to a .cpp file"
#endif
