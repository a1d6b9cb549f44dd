/* clang includes this header before every CUDA source. Add what nvcc offers and clang does not. */

/* clang's fast math covers only sinf, cosf, logf and log2f. nvcc's also replaces these. */
#if defined(__CUDA__) && defined(__CLANG_GPU_APPROX_TRANSCENDENTALS__)
#define __nv_exp10f __nv_fast_exp10f
#define __nv_expf __nv_fast_expf
#define __nv_log10f __nv_fast_log10f
#define __nv_powf __nv_fast_powf
#define __nv_tanf __nv_fast_tanf
#endif

#include "nvcc-cross/architecture.h"

/* With this macro the toolkit would include <functional>, and so the device's operator new, before clang has
 * declared the device's malloc. */
#pragma push_macro("__CUDACC_EXTENDED_LAMBDA__")
#undef __CUDACC_EXTENDED_LAMBDA__
#if defined(__NVCC_CROSS_DEFAULT_STREAM_LAUNCH) && !defined(__NVCC_CROSS_DIALECT)
#define __cudaPushCallConfiguration __nvcc_cross_unchecked_configuration /* see launch.h */
#endif
#include_next <__clang_cuda_runtime_wrapper.h>
#pragma pop_macro("__CUDACC_EXTENDED_LAMBDA__")

#if defined(__CUDA__) && !defined(__NVCC_CROSS_DIALECT)
#define __NVCC_CROSS_DIALECT

/* clang defines it as nothing, which #if rejects. */
#undef __CUDACC__
#define __CUDACC__ 1

#ifndef __CUDA_API_VER_MAJOR__
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#endif

/* Cooperative groups offer clusters only to the compilers that they know. */
#if __clang_major__ >= 17 && !defined(_CG_CLUSTER_INTRINSICS_AVAILABLE)
#define _CG_CLUSTER_INTRINSICS_AVAILABLE
#endif

/* nvcc takes its own pragmas out before the host compiler's -Wall sees them. */
#pragma clang diagnostic ignored "-Wunknown-pragmas"

/* libstdc++'s checks report a failure with a host function. */
#if defined(__CUDA_ARCH__) && defined(__GLIBCXX__) && defined(_GLIBCXX_ASSERTIONS)
#undef __glibcxx_assert
#define __glibcxx_assert(condition)                                                                          \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            __builtin_trap();                                                                                \
    } while (false)
#endif

/* nvcc includes these unasked. <math.h> also decides that a host sqrt(1.0f) is a float, and <new> brings the
 * device's operator new. */
#include <math.h>
#include <new>
#include <time.h>
#ifdef __CUDACC_EXTENDED_LAMBDA__
#include <functional>
#include <utility>
#endif

/* Boost denies __int128 to a clang that compiles CUDA, though its host-only atomics for aarch64 need that.
 * On the device side it insists. */
#if defined(__aarch64__) && !defined(__CUDA_ARCH__) && !defined(BOOST_HAS_INT128)
#define BOOST_HAS_INT128
#elif defined(__aarch64__) && defined(__CUDA_ARCH__) && !defined(BOOST_ATOMIC_FORCE_FALLBACK)
#define BOOST_ATOMIC_FORCE_FALLBACK
#endif

/* Early libcu++ gives its device atomics only to the compilers that it knows. */
#if CUDA_VERSION < 13000 && !defined(_LIBCUDACXX_HAS_CUDA_ATOMIC_IMPL)
#define _LIBCUDACXX_HAS_CUDA_ATOMIC_IMPL
#endif

#include "nvcc-cross/attributes.h"
#include "nvcc-cross/cache-hints.h"
#include "nvcc-cross/device.h"
#include "nvcc-cross/host-math.h"
#include "nvcc-cross/launch.h"

#endif
