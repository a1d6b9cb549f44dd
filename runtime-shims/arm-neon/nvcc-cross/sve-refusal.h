/* gcc's arm_sve.h is a pragma that the front end passes over, so including it is harmless, and only a use is
 * an error. These are the names that no use goes without. The first one that is met disarms the rest. */
#pragma once

#define __NVCC_CROSS_SVE_ERROR
#pragma push_macro("__NVCC_CROSS_SVE_ERROR")
#undef __NVCC_CROSS_SVE_ERROR
/* clang-format off */
#define __NVCC_CROSS_SVE_ERROR \
    _Pragma("GCC error \"this nvcc cannot read this compiler's arm_sve.h: use --cross-backend=clang, or move the SVE code to a .cpp file\"")
/* clang-format on */
#define __NVCC_CROSS_NO_SVE __NVCC_CROSS_SVE_ERROR _Pragma("pop_macro(\"__NVCC_CROSS_SVE_ERROR\")")

#define svbool_t __NVCC_CROSS_NO_SVE
#define svint8_t __NVCC_CROSS_NO_SVE
#define svint16_t __NVCC_CROSS_NO_SVE
#define svint32_t __NVCC_CROSS_NO_SVE
#define svint64_t __NVCC_CROSS_NO_SVE
#define svuint8_t __NVCC_CROSS_NO_SVE
#define svuint16_t __NVCC_CROSS_NO_SVE
#define svuint32_t __NVCC_CROSS_NO_SVE
#define svuint64_t __NVCC_CROSS_NO_SVE
#define svfloat16_t __NVCC_CROSS_NO_SVE
#define svfloat32_t __NVCC_CROSS_NO_SVE
#define svfloat64_t __NVCC_CROSS_NO_SVE
#define svbfloat16_t __NVCC_CROSS_NO_SVE
#define svcntb __NVCC_CROSS_NO_SVE
#define svcnth __NVCC_CROSS_NO_SVE
#define svcntw __NVCC_CROSS_NO_SVE
#define svcntd __NVCC_CROSS_NO_SVE
#define svptrue_b8 __NVCC_CROSS_NO_SVE
#define svptrue_b16 __NVCC_CROSS_NO_SVE
#define svptrue_b32 __NVCC_CROSS_NO_SVE
#define svptrue_b64 __NVCC_CROSS_NO_SVE
