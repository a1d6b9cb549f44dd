/* clang includes this before every CUDA source, but a toolkit from conda or the wheels may have no cuRAND. */
#if __has_include_next(<curand_mtgp32_kernel.h>)
#include_next <curand_mtgp32_kernel.h>
#endif
