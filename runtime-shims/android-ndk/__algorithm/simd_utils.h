/* nvcc before 13.2 cannot read the vector code behind libc++'s std::mismatch. libc++ leaves it out for
 * AltiVec, and its plain loops give the same results. */
#if defined(__NVCC__) && defined(__CUDACC__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1302
#define __ALTIVEC__
#include_next <__algorithm/simd_utils.h>
#undef __ALTIVEC__
#else
#include_next <__algorithm/simd_utils.h>
#endif
