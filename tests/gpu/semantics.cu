/* Code whose meaning nvcc defines, and clang by itself would change. */
#include "check.h"

#include <cooperative_groups.h>

#include <cmath>
#include <ctime>

#pragma nv_diag_suppress 940, 222

static __constant__ int scale = 1;
static __device__ int offset, written;
__device__ const float table[20000] = {1, 2, 3};
static __device__ const int small[] = {5, 6, 7};

struct alignas(64) wide {
    int value;
};

__device__ int to_int(float x)
{
    return int(x);
}

__device__ int no_return(int *p)
{
    *p = 7;
}

__global__ void compute(double *results, int index, float half)
{
    __shared__ int cell;
    no_return(&cell);
    results[0] = atomicCAS(&cell, 7, 8);
    results[0] += cell;
    results[1] = scale + offset + table[index] + small[index];
    results[2] = to_int(INFINITY);
    results[3] = to_int(half * -1e20F) + double(unsigned(-half * 4)) + int(half * 5);
    results[4] = pow(half / 5, 2);
    results[5] = sizeof clock() + sizeof std::pow(half, 2);
    wide *objects = new wide[2];
    results[6] = objects && size_t(objects) % alignof(wide) == 0;
    delete[] objects;
#if __CUDA_ARCH__ >= 900
    results[6] *= cooperative_groups::this_cluster().num_blocks();
#endif
    written = 9;
}

#ifndef __CUDA_ARCH__
int main()
{
    int values[] = {10, 100}, got = 0;
    double results[7] = {};
    EXPECT(cudaMemcpyToSymbol(scale, values, sizeof got) == cudaSuccess);
    EXPECT(cudaMemcpyToSymbol(offset, values + 1, sizeof got) == cudaSuccess);
    double *copy = device_copy(results, 7);
    compute<<<1, 1>>>(copy, 1, 0.5F);
    read_back(results, copy, 7);
    EXPECT(results[0] == 15 && results[1] == 118);
    EXPECT(results[2] == 2147483647 && results[3] == -2147483646);
    EXPECT(std::fabs(results[4] - double(0.1F) * double(0.1F)) < 1e-17);
    EXPECT(results[5] == 16 && results[6] == 1);
    EXPECT(cudaMemcpyFromSymbol(&got, written, sizeof got) == cudaSuccess && got == 9);
    EXPECT(cudaMemcpyFromSymbol(&got, small, sizeof got) == cudaSuccess && got == 5);
    std::puts("right");
}
#endif
