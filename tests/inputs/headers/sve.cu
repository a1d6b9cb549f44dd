// SVE where the CPU has it, as libraries choose it.
#ifdef __ARM_FEATURE_SVE
#include <arm_sve.h>

#ifndef INCLUDE_ONLY
void square_all(float *p, long count)
{
    for (long i = 0; i < count; i += svcntw()) {
        svbool_t active = svwhilelt_b32(i, count);
        svfloat32_t v = svld1(active, p + i);
        svst1(active, p + i, svmul_x(active, v, v));
    }
}
#endif
#endif
