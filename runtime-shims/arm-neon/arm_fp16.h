#include "nvcc-cross/front-end.h"

/* With a CPU that has half floats, Eigen asks for this header and puts an __fp16 in Eigen::half. No nvcc
 * compiles that, and clang does only from Eigen 5. */
#if defined(EIGEN_HAS_ARM64_FP16_SCALAR_ARITHMETIC) && !defined(EIGEN_HALF_H) && defined(__CUDACC__) &&      \
    (defined(__NVCC__) || EIGEN_MAJOR_VERSION < 5)
#include "nvcc-cross/eigen-half.h"
#elif !defined(__aarch64__) || !__NVCC_CROSS_BEFORE(12, 2)
#if __NVCC_CROSS_AARCH64_GCC && __NVCC_CROSS_BEFORE(12, 8)
#include "nvcc-cross/fp16-builtins.h"
#endif
#include_next <arm_fp16.h>
#elif !defined(__NVCC_CROSS_REFUSED_FP16)
#define __NVCC_CROSS_REFUSED_FP16
#error                                                                                                       \
    "nvcc before 12.2 has no __fp16: use --cross-backend=clang, or move the code that needs arm_fp16.h to a .cpp file"
#endif
