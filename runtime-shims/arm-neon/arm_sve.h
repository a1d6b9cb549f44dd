#include "nvcc-cross/front-end.h"

#if __NVCC_CROSS_AARCH64_GCC ? __NVCC_CROSS_BEFORE(12, 2) : __NVCC_CROSS_BEFORE(12, 8)
#ifndef __NVCC_CROSS_REFUSED_SVE
#define __NVCC_CROSS_REFUSED_SVE
#error                                                                                                       \
    "this nvcc cannot read this compiler's arm_sve.h: use --cross-backend=clang, or move the SVE code to a .cpp file"
#endif
#else
#include_next <arm_sve.h>

#if __NVCC_CROSS_AARCH64_GCC && __NVCC_CROSS_BEFORE(13, 1)
#include "nvcc-cross/sve-refusal.h"
#elif __NVCC_CROSS_AARCH64_GCC && defined(__NVCC__) && defined(__CUDACC__)
/* The front end has the functions and the types, but not these names of them. To gcc they are repeats. */
typedef __SVBool_t svbool_t;
typedef __SVInt8_t svint8_t;
typedef __SVInt16_t svint16_t;
typedef __SVInt32_t svint32_t;
typedef __SVInt64_t svint64_t;
typedef __SVUint8_t svuint8_t;
typedef __SVUint16_t svuint16_t;
typedef __SVUint32_t svuint32_t;
typedef __SVUint64_t svuint64_t;
typedef __SVFloat16_t svfloat16_t;
typedef __SVFloat32_t svfloat32_t;
typedef __SVFloat64_t svfloat64_t;
typedef __SVBfloat16_t svbfloat16_t;
#endif
#endif
