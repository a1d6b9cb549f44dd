#include "kernels.h"

__global__ void plain(int *total, int step)
{
    atomicAdd(total, step);
}

extern "C" __global__ void unmangled(int *total)
{
    atomicAdd(total, 20);
}

__global__ void ends_in_1::by_value(int *total, char small, mixed value)
{
    atomicAdd(total, small + value.small + int(value.wide + value.vector.w));
}

template <class T> __global__ void instantiated(int *total, T step)
{
    atomicAdd(total, step);
}
template __global__ void instantiated(int *, short);

#ifdef __CUDACC_RDC__
__device__ int device_variable;
__constant__ int constant_variable;
__managed__ int managed_variable = 300;

__global__ void sum_variables(int *total)
{
    *total = device_variable + constant_variable + managed_variable++;
}

__device__ mixed doubled(mixed value, float3 other)
{
    return {char(2 * value.small), 2 * value.wide, {0, 0, 0, 2 * value.vector.w + other.z}};
}
#endif
