/* Launches the kernels of another file: from the host, and with -rdc from the device too. */
#include "check.h"
#include "kernels.h"

static int taken(int *total)
{
    int value = 0;
    read_back(&value, total, 1);
    EXPECT(cudaMemset(total, 0, sizeof value) == cudaSuccess);
    return value;
}

#ifdef __CUDACC_RDC__
__global__ void from_the_device(int *total)
{
    plain<<<2, 3>>>(total, 1);
    unmangled<<<1, 1>>>(total);
    ends_in_1::by_value<<<1, 1>>>(total, 1, doubled({2, 30, {0, 0, 0, 400}}, {0, 0, 1000}));
    instantiated<<<1, 1>>>(total, short(10000));
}

static void use_relocatable_code(int *total)
{
    instantiated<<<1, 2>>>(total, short(7));
    EXPECT(taken(total) == 14);
    from_the_device<<<1, 1>>>(total);
    EXPECT(taken(total) == 6 + 20 + 1865 + 10000);

    int one = 1, twenty = 20;
    EXPECT(cudaMemcpyToSymbol(device_variable, &one, sizeof one) == cudaSuccess);
    EXPECT(cudaMemcpyToSymbol(constant_variable, &twenty, sizeof twenty) == cudaSuccess);
    managed_variable += 100;
    sum_variables<<<1, 1>>>(total);
    EXPECT(taken(total) == 421 && managed_variable == 401);
}
#endif

int main()
{
    int zero = 0, step = 5;
    int *total = device_copy(&zero, 1);
    plain<<<2, 3>>>(total, 1);
    EXPECT(taken(total) == 6);
    unmangled<<<1, 1>>>(total);
    EXPECT(taken(total) == 20);
    ends_in_1::by_value<<<1, 1>>>(total, 1, {2, 30, {0, 0, 0, 400}});
    EXPECT(taken(total) == 433);

    void *arguments[] = {&total, &step};
    EXPECT(cudaLaunchKernel(reinterpret_cast<void *>(plain), 1, 2, arguments) == cudaSuccess);
    EXPECT(taken(total) == 10);
#ifdef __CUDACC_RDC__
    use_relocatable_code(total);
#endif
    std::puts("right");
}
