#include_next <stdlib.h>

/* libcu++, and so thrust, calls aligned_alloc, which bionic has from API level 28. enable_if makes this a
 * separate, better overload than bionic's unavailable one, or than a program's own. */
#if (defined(__CUDA__) || defined(__CUDACC__)) && defined(__clang__) && defined(__BIONIC__) &&               \
    __ANDROID_API__ >= 17 && __ANDROID_API__ < 28 && !defined(__NVCC_CROSS_ALIGNED_ALLOC)
#define __NVCC_CROSS_ALIGNED_ALLOC
extern "C++" {
static inline void *aligned_alloc(size_t __alignment, size_t __size) __attribute__((enable_if(true, "")))
{
    void *__block;
    size_t __least = sizeof __block;
    return posix_memalign(&__block, __alignment < __least ? __least : __alignment, __size) ? 0 : __block;
}
}
#endif
