/* nvcc's front end reads host code too, and knows only some of a compiler's built-in types and functions. */
#pragma once

/* Whether this source goes through the front end of a release before that one. */
#if defined(__NVCC__) && defined(__CUDACC__)
#define __NVCC_CROSS_BEFORE(major, minor)                                                                    \
    (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < (major)*100 + (minor))
#else
#define __NVCC_CROSS_BEFORE(major, minor) 0
#endif

#if defined(__aarch64__) && !defined(__clang__)
#define __NVCC_CROSS_AARCH64_GCC 1
#else
#define __NVCC_CROSS_AARCH64_GCC 0
#endif

/* Lets the front end read calls of one of gcc's built-in functions. gcc gets this overload too, and prefers
 * its own, so the code is what it would be in a C++ source. */
#define __NVCC_CROSS_BUILTIN(name) __NVCC_CROSS_BUILTIN_OF_TYPE(int, name)
#define __NVCC_CROSS_BUILTIN_OF_TYPE(T, name)                                                                \
    extern "C++" {                                                                                           \
    namespace __nvcc_cross_builtins                                                                          \
    {                                                                                                        \
    T __builtin_aarch64_##name(...);                                                                         \
    }                                                                                                        \
    using namespace __nvcc_cross_builtins;                                                                   \
    }
