/* What device code takes from libdevice and the C++ library, and the host from __managed__ variables. */
#include "check.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

struct shared_type {
    char first;
    std::max_align_t aligned;
    int last;
};

__managed__ double results[6];
static __managed__ int input = 3;
template <class T> __managed__ T instance;

__global__ void compute(shared_type value)
{
    int *heap = new int(input);
    auto twice = [] __device__(int number) { return 2 * number; };
    results[0] = nan("");
    results[1] = std::nanf("1");
    results[2] = std::hypot(double(*heap), 4.0) + std::tgamma(4.0) + std::remainder(7.0f, 4.0f);
    results[3] = std::clamp(twice(*heap), 0, input + 2);
    results[4] = value.last + std::scalbln(input - 3.0, long(input) << 40) + scalblnf(input - 3, 1L << 40);
    instance<short> += 1;
    delete heap;
}

int main()
{
    EXPECT(input == 3);
    instance<short> = 41;
    compute<<<1, 1>>>({1, {}, 77});
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
    EXPECT(std::isnan(results[0]) && std::isnan(results[1]));
    EXPECT(std::fabs(results[2] - 10) < 1e-9 && results[3] == 5 && results[4] == 77);
    short copy = 0;
    EXPECT(cudaMemcpyFromSymbol(&copy, instance<short>, sizeof copy) == cudaSuccess && copy == 42);
    std::puts("right");
}
