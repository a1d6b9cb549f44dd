/* nvcc's attributes that clang would ignore. The driver finds these marks in the IR, and gives them their
 * meaning. */

#undef __cluster_dims__
#undef __maxnreg__
#ifdef __CUDA_ARCH__
#undef __constant__
#define __constant__ __attribute__((constant, annotate("nvcc-cross constant")))
#define __cluster_dims__(...) __attribute__((annotate("nvcc-cross.cluster_dims", ##__VA_ARGS__)))
#define __maxnreg__(...) __attribute__((annotate("nvcc-cross.maxnreg", __VA_ARGS__)))
#else
#define __cluster_dims__(...)
#define __maxnreg__(...)
#endif

#if __clang_major__ < 20
#undef __cluster_dims__
#define __cluster_dims__(...)                                                                                \
    _Pragma("GCC error \"__cluster_dims__ needs clang 20 or later, or --cross-backend=nvcc\"")
#endif

/* On the host, the mark is the intrinsic that takes a thread-local variable's address. */
#undef __managed__
#if __clang_major__ < 16
#define __managed__ _Pragma("GCC error \"__managed__ needs clang 16 or later, or --cross-backend=nvcc\"")
#elif defined(__CUDA_ARCH__)
#define __managed__ __attribute__((device, section("__nv_managed_data__")))
#else
#define __managed__ __attribute__((device, section("__nv_managed_data__"))) __thread
#endif

/* It changes what a launch means. */
#undef __block_size__
#define __block_size__(...) _Pragma("GCC error \"clang has no __block_size__; use --cross-backend=nvcc\"")

/* Hints. Without the first, a parameter is copied where its address is taken. */
#if !__has_attribute(grid_constant)
#undef __grid_constant__
#define __grid_constant__
#endif
#undef __inline_hint__
#define __inline_hint__
#undef __nv_pure__
#define __nv_pure__ __attribute__((pure))
