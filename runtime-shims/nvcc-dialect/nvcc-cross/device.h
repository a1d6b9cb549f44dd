/* Device-side names that are built into nvcc. */

/* The vtable of an abstract class refers to these. Weak, because every -rdc object has its own. */
#ifdef __CUDA_ARCH__
extern "C" __device__ __attribute__((weak)) void __cxa_pure_virtual()
{
    __builtin_trap();
}
extern "C" __device__ __attribute__((weak)) void __cxa_deleted_virtual()
{
    __builtin_trap();
}
#endif

static __device__ __forceinline__ int __signbit(double __x)
{
    return __signbitd(__x);
}

/* clang declares these two, and has no definition. */
#if __clang_major__ <= 22
static __device__ __forceinline__ double nan(const char *__tag)
{
    return __nv_nan((const signed char *)__tag);
}
static __device__ __forceinline__ float nanf(const char *__tag)
{
    return __nv_nanf((const signed char *)__tag);
}
#endif

/* With an exponent beyond int, clang's own turn zero and NaN into infinity. The attribute makes these win. */
#define __NVCC_CROSS_SCALBLN(name, T, scale)                                                                 \
    static __device__ __forceinline__ T name(T __x, long __n) __attribute__((enable_if(true, "")))           \
    {                                                                                                        \
        return scale(__x, __n > 65536 ? 65536 : __n < -65536 ? -65536 : (int)__n);                           \
    }
__NVCC_CROSS_SCALBLN(scalbln, double, __nv_scalbn)
__NVCC_CROSS_SCALBLN(scalbln, float, __nv_scalbnf)
__NVCC_CROSS_SCALBLN(scalblnf, float, __nv_scalbnf)
#undef __NVCC_CROSS_SCALBLN

/* Likewise, clang's own return 32 bits, and a float by repeated multiplication. */
static __device__ __forceinline__ clock_t clock() __attribute__((enable_if(true, "")))
{
    return clock64();
}
#if __cplusplus >= 201103L
static __device__ __forceinline__ double pow(float __x, int __n) __attribute__((enable_if(true, "")))
{
    return __nv_pow(__x, __n);
}
static __device__ __forceinline__ double pow(double __x, int __n) __attribute__((enable_if(true, "")))
{
    return __nv_pow(__x, __n);
}
#endif

namespace std
{
using ::clock;
using ::pow;
using ::scalbln;
using ::scalblnf;
} // namespace std

/* What malloc returned is kept before the object. */
#if defined(__cpp_aligned_new) && __clang_major__ <= 22
#define __NVCC_CROSS_ALIGNED(new_, delete_)                                                                  \
    __device__ inline void *operator new_(size_t __size, std::align_val_t __alignment)                       \
    {                                                                                                        \
        char *__block = (char *)malloc(__size + size_t(__alignment));                                        \
        if (!__block)                                                                                        \
            return __block;                                                                                  \
        char **__object = (char **)(__block + size_t(__alignment) - size_t(__block) % size_t(__alignment));  \
        __object[-1] = __block;                                                                              \
        return __object;                                                                                     \
    }                                                                                                        \
    __device__ inline void operator delete_(void *__object, std::align_val_t) noexcept                       \
    {                                                                                                        \
        free(__object ? ((char **)__object)[-1] : nullptr);                                                  \
    }                                                                                                        \
    __device__ inline void operator delete_(void *__object, size_t, std::align_val_t __alignment) noexcept   \
    {                                                                                                        \
        operator delete_(__object, __alignment);                                                             \
    }
__NVCC_CROSS_ALIGNED(new, delete)
__NVCC_CROSS_ALIGNED(new[], delete[])
#undef __NVCC_CROSS_ALIGNED
#endif

/* As templates, the rest lose to any definition that a later clang has. */
#if __cplusplus >= 201103L
template <class = void> static __device__ __forceinline__ float __tanhf(float __x)
{
    asm("tanh.approx.f32 %0, %0;" : "+f"(__x));
    return __x;
}

#define __NVCC_CROSS_VECTOR_ADD(name, scope)                                                                 \
    template <class = void> static __device__ __forceinline__ float2 name(float2 *__p, float2 __v)           \
    {                                                                                                        \
        asm volatile("atom" scope ".v2.f32.add {%0, %1}, [%2], {%0, %1};"                                    \
                     : "+f"(__v.x), "+f"(__v.y)                                                              \
                     : "l"(__p)                                                                              \
                     : "memory");                                                                            \
        return __v;                                                                                          \
    }                                                                                                        \
    template <class = void> static __device__ __forceinline__ float4 name(float4 *__p, float4 __v)           \
    {                                                                                                        \
        asm volatile("atom" scope ".v4.f32.add {%0, %1, %2, %3}, [%4], {%0, %1, %2, %3};"                    \
                     : "+f"(__v.x), "+f"(__v.y), "+f"(__v.z), "+f"(__v.w)                                    \
                     : "l"(__p)                                                                              \
                     : "memory");                                                                            \
        return __v;                                                                                          \
    }
#if CUDA_VERSION >= 12010 && (!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900)
__NVCC_CROSS_VECTOR_ADD(atomicAdd, "")
__NVCC_CROSS_VECTOR_ADD(atomicAdd_block, ".cta")
__NVCC_CROSS_VECTOR_ADD(atomicAdd_system, ".sys")
#endif
#undef __NVCC_CROSS_VECTOR_ADD
#endif

/* bionic's assert calls this, and clang knows only glibc's name. */
#ifdef __BIONIC__
static __device__ inline void __assert2(const char *__file, int __line, const char *__function,
                                        const char *__text)
{
    __assertfail(__text, __file, __line, __function, sizeof(char));
}
#endif

#if CUDA_VERSION >= 11070 && __clang_major__ <= 22 && defined(__CUDA_ARCH__) && defined(__LP64__)
extern "C" __device__ inline unsigned __nv_isGridConstant_impl(const void *__p)
{
    unsigned __result;
    asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(__result) : "l"(__p));
    return __result;
}
#endif
