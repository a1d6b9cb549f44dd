#include "check.h"

__device__ int shifted(int value);
static __device__ int private_to_this_file;

static void set_private(int value)
{
    EXPECT(cudaMemcpyToSymbol(private_to_this_file, &value, sizeof value) == cudaSuccess);
}

__global__ void shift(int *value)
{
    *value = shifted(*value) + private_to_this_file;
}

int main()
{
    int value = 1;
    set_private(100);
    int *copy = device_copy(&value, 1);
    shift<<<1, 1>>>(copy);
    read_back(&value, copy, 1);
    EXPECT(value == 141);
    std::puts("right");
}
