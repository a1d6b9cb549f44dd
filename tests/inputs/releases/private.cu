// Exports nothing, so nvcc names its kernels after the time and its own process id.
#include <cassert>

namespace
{
__global__ void check(int *p)
{
    assert(p);
}
} // namespace

static __device__ int offset;

static __global__ void set(int *p)
{
    *p = offset;
}

static const void *volatile kernels[] = {(void *)check, (void *)set};
