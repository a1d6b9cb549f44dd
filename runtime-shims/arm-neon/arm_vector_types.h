/* clang's device side names NEON's types for the linker as 32-bit ARM does, and crashes on a vector of long.
 * These have the same layout. */
#if defined(__CUDA__) && defined(__CUDA_ARCH__) && defined(__aarch64__)
#include <stdint.h>
#define int64_t long long
#define uint64_t unsigned long long
#include_next <arm_vector_types.h>
#undef int64_t
#undef uint64_t
/* For arm_neon.h. Only its 64-bit polynomials come in ones and twos. */
#define neon_polyvector_type(count) __NVCC_CROSS_POLYNOMIALS_##count
#define __NVCC_CROSS_POLYNOMIALS_1 __vector_size__(8)
#define __NVCC_CROSS_POLYNOMIALS_2 __vector_size__(16)
#define __NVCC_CROSS_POLYNOMIALS_4 __neon_polyvector_type__(4)
#define __NVCC_CROSS_POLYNOMIALS_8 __neon_polyvector_type__(8)
#define __NVCC_CROSS_POLYNOMIALS_16 __neon_polyvector_type__(16)
#else
#include_next <arm_vector_types.h>
#endif
