// Device code keeps 8 bytes of a long double, and one element of a vector.
typedef float eight __attribute__((vector_size(32)));

struct Precise {
    long double x;
    int n;
};
struct Lanes {
    eight v;
    int n;
};

// nvcc itself refuses a vector, except in a template's arguments.
template <class T> __global__ void k(T *p)
{
    p->n = 42;
}
template __global__ void k(Precise *);
template __global__ void k(Lanes *);
