// ARM's scalar intrinsics. As a CUDA source it must print what it prints as a C++ one.
#include <arm_acle.h>
#include <stdio.h>

#ifdef WITH_HALVES
#include <arm_bf16.h>
#include <arm_fp16.h>
#endif

#ifdef __CUDACC__
__global__ void count_zeros(unsigned *p)
{
    *p = __clz(*p) + __clzll(*p);
}
#endif

int main()
{
    volatile uint64_t bits = 0x123456789abcdef0;
    printf("%x %lx\n", __crc32d(1, bits), __rbitll(bits));
#ifdef WITH_HALVES
    volatile float16_t x = 2.25;
    printf("%g %g %ld\n", (double)vsqrth_f16(x), (double)vfmah_f16(x, x, x), vcvtph_s64_f16(x));
#endif
}
