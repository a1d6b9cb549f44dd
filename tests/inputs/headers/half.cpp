#include <Eigen/Core>

#include <cstdio>

void add_one(void *p);
Eigen::half twice(Eigen::half x);

int main()
{
    Eigen::half x(1.5f);
    add_one(&x);
    std::printf("%g\n", double(float(x * x)));
}

#ifdef BY_VALUE
float unsafe()
{
    return twice(Eigen::half(1.0f));
}
#endif
