/* Before 12.8, nvcc's front end lacks built-in functions that gcc 11.5, 12.4 and 13.3 have. These overloads
 * let it read the calls. gcc gets them too, and prefers its own, so the intrinsics still work. */
#if defined(__NVCC__) && defined(__CUDACC__) && !defined(__clang__) &&                                       \
    !defined(__NVCC_CROSS_X86_BUILTINS) && __GNUC__ >= 11 &&                                                 \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1208
#define __NVCC_CROSS_X86_BUILTINS

#define __NVCC_CROSS_BF16(count)                                                                             \
    typedef short __nvcc_cross_v##count##hi __attribute__((__vector_size__(2 * count)));                     \
    __nvcc_cross_v##count##hi __builtin_ia32_cvtne2ps2bf16_v##count##hi(...);                                \
    __nvcc_cross_v##count##hi __builtin_ia32_cvtne2ps2bf16_v##count##hi_mask(...);                           \
    __nvcc_cross_v##count##hi __builtin_ia32_cvtne2ps2bf16_v##count##hi_maskz(...);

extern "C++" {
namespace __nvcc_cross_builtins
{
__NVCC_CROSS_BF16(8)
__NVCC_CROSS_BF16(16)
__NVCC_CROSS_BF16(32)
void __builtin_ia32_ldtilecfg(...);
void __builtin_ia32_sttilecfg(...);
} // namespace __nvcc_cross_builtins
using namespace __nvcc_cross_builtins;
}

#undef __NVCC_CROSS_BF16
#endif
