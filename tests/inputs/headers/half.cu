// With half.cpp: both sides compute with Eigen::half, each in its own way, and share it in memory.
#include <Eigen/Core>

template <class Number> __global__ void square(Number *p)
{
    *p = *p * *p;
}

void launch(void *p)
{
    square<<<1, 1>>>(static_cast<Eigen::half *>(p));
}

void add_one(void *p)
{
    *static_cast<Eigen::half *>(p) += Eigen::half(1.0f);
}

Eigen::half twice(Eigen::half x)
{
    return x + x;
}
