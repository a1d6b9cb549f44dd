/* _FORTIFY_SOURCE gives memcpy and memset overloads that only the host has, and nvcc would take those in
 * device code too. The host's pass keeps them. */
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#undef _FORTIFY_SOURCE
#endif

#include_next <sys/cdefs.h>
