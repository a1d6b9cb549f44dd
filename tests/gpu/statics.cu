/* Compiled twice into one program, with UNIT as 1 and 2. Each unit must keep its own variables and kernels.
 */
#include "check.h"

static __constant__ int table[2];
static __device__ int counter;
namespace
{
__device__ int unnamed = UNIT;
}

/* clang emits this at the end of the file, and the kernel below at once. Both must mean one variable. */
static __device__ void count()
{
    counter += table[1];
}

#if UNIT == 1
#define KERNEL first_kernel
#define CHECK first_unit
#else
#define KERNEL second_kernel
#define CHECK second_unit
#endif

__global__ void KERNEL(int *result)
{
    counter = table[0];
    count();
    *result = counter + unnamed;
}

static __global__ void local_kernel(int *result)
{
    *result += 1000 * UNIT;
}

void CHECK()
{
    int values[] = {10 * UNIT, 100 * UNIT}, result = 0;
    EXPECT(cudaMemcpyToSymbol(table, values, sizeof values) == cudaSuccess);
    int *copy = device_copy(&result, 1);
    KERNEL<<<1, 1>>>(copy);
    local_kernel<<<1, 1>>>(copy);
    read_back(&result, copy, 1);
    EXPECT(result == 1111 * UNIT);
    EXPECT(cudaMemcpyFromSymbol(&result, counter, sizeof result) == cudaSuccess && result == 110 * UNIT);
    EXPECT(cudaMemcpyFromSymbol(&result, unnamed, sizeof result) == cudaSuccess && result == UNIT);
}

#if UNIT == 2
/* The kernels must be known by the time that the file's objects are constructed. */
static const bool is_checked = (second_unit(), true);

void first_unit();

int main()
{
    EXPECT(is_checked);
    first_unit();
    std::puts("right");
}
#endif
