/* clang builds max_align_t from long double, which on the device is a double. This has the host's layout. */
#if defined(__CUDA_ARCH__) && !defined(__CLANG_MAX_ALIGN_T_DEFINED) &&                                       \
    (defined(__LP64__) || defined(__i386__))
#define __CLANG_MAX_ALIGN_T_DEFINED
typedef struct {
    long long __clang_max_align_nonce1 __attribute__((__aligned__(__alignof__(long long))));
#ifdef __LP64__
    char __clang_max_align_nonce2[16] __attribute__((__aligned__(16)));
#else
    char __clang_max_align_nonce2[12];
#endif
} max_align_t;
#else
#include_next <__stddef_max_align_t.h>
#endif
