// The C++ library, libcu++'s call of aligned_alloc, the classifiers, and memcpy on both sides.
#include <cmath>
#include <cstring>
#include <string>

#include <cuda/std/cstdlib>

__global__ void classify(float *x, int *result)
{
    memcpy(x, x + 1, sizeof *x);
    *result = std::isinf(*x) + isnan(*x) + signbit(*x);
}

int copy(const std::string &text, float x)
{
    char buffer[8];
    memcpy(buffer, text.data(), text.size());
    return buffer[0] + __isinf(x);
}

void *block()
{
    return cuda::std::aligned_alloc(64, 64);
}
