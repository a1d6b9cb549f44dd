/* No header can teach the front end NEON's types. Where it lacks them, give one error in place of a hundred.
 * Hiding __ARM_NEON would compile, but xsimd and Boost.Unordered would then lay their types out otherwise
 * than in the program's C++ sources. */
#include "nvcc-cross/front-end.h"

#if __NVCC_CROSS_AARCH64_GCC
/* From gcc 12, a pragma declares part of the header. */
#define __NVCC_CROSS_NO_NEON (__NVCC_CROSS_BEFORE(12, 8) || (__GNUC__ >= 12 && __NVCC_CROSS_BEFORE(13, 1)))
#elif defined(__aarch64__)
#define __NVCC_CROSS_NO_NEON __NVCC_CROSS_BEFORE(12, 8)
#else
#define __NVCC_CROSS_NO_NEON (__NVCC_CROSS_BEFORE(12, 0) && !__NVCC_CROSS_BEFORE(11, 8))
#endif

#if !__NVCC_CROSS_NO_NEON
#include_next <arm_neon.h>
#elif defined(ABSL_INTERNAL_HAVE_ARM_NEON) && (defined(ABSL_CONTAINER_INTERNAL_RAW_HASH_SET_H_) ||           \
                                               defined(ABSL_CONTAINER_INTERNAL_HASHTABLE_CONTROL_BYTES_H_))
/* Abseil's hash tables ask. Their portable code reads and writes the same tables, eight slots at a time. */
#undef ABSL_INTERNAL_HAVE_ARM_NEON
#elif !defined(__NVCC_CROSS_REFUSED_NEON)
#define __NVCC_CROSS_REFUSED_NEON
#error                                                                                                       \
    "this nvcc cannot read this compiler's arm_neon.h: use --cross-backend=clang, or move the NEON code to a .cpp file"
#endif
