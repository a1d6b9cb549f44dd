/* What kernels.cu defines and launches.cu uses. */
#pragma once

struct alignas(16) mixed {
    char small;
    double wide;
    float4 vector;
};

__global__ void plain(int *total, int step);
extern "C" __global__ void unmangled(int *total);
namespace ends_in_1
{
__global__ void by_value(int *total, char small, mixed value);
}
template <class T> __global__ void instantiated(int *total, T step);

#ifdef __CUDACC_RDC__
extern __device__ int device_variable;
extern __constant__ int constant_variable;
extern __managed__ int managed_variable;
__global__ void sum_variables(int *total);
__device__ mixed doubled(mixed value, float3 other);
#endif
