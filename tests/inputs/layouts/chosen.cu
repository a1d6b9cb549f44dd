// Each type depends on __CUDA_ARCH__ in another way, and reaches a kernel by another route.
#ifdef __CUDA_ARCH__
#define PICK(host, device) device
#else
#define PICK(host, device) host
#endif

typedef PICK(double, float) real;
enum Mode : PICK(int, char){off};

struct Retyped {
    real x;
};
struct Reinterpreted {
    PICK(int, float) x;
};
struct Longer {
    int cells[PICK(2, 3)];
};
struct InPadding {
    double d;
    int a;
    PICK(, int extra;)
};
struct Swapped {
    int PICK(a, b), PICK(b, a);
};
struct Narrower {
    unsigned a : PICK(3, 4), b : 2;
};
struct Buffer {
    real *data;
};
struct Setting {
    Mode mode;
};
union Either {
    char c;
    PICK(, int i;)
};
struct Base {
    real x;
};
struct Derived : Base {
    int n;
};
struct Captured {
    real x;
};
struct Wrapped {
    real x;
};
struct Leaf {
    real x;
};
struct Branch {
    Branch *next;
    Leaf leaves[2];
};
struct Root {
    Branch *branch;
};

__global__ void by_value(Retyped a, Reinterpreted b, Longer c, InPadding d, Swapped e, Narrower f)
{
}
static __global__ void local(Buffer buffer)
{
}
namespace
{
__global__ void unnamed(Setting setting)
{
}
} // namespace
extern "C" __global__ void plain_c(Either either)
{
}

namespace v2
{
template <class T> __global__ void generic(T value)
{
}
template <class F> __global__ void apply(F f)
{
    f();
}
} // namespace v2

__global__ void deep(Root *root)
{
    root->branch->leaves[1].x = 1;
}

template <class F> struct Holder {
    F f;
    __device__ void operator()()
    {
        f();
    }
};

void launch(Captured captured, Wrapped wrapped, float *out)
{
    local<<<1, 1>>>({});
    unnamed<<<1, 1>>>({});
    v2::generic<<<1, 1>>>(Derived());
    v2::apply<<<1, 1>>>([=] __device__ { *out = 1; });
    v2::apply<<<1, 1>>>([=] __device__ { *out = captured.x; });
    auto fine = [=] __device__ { *out = 2; };
    auto inner = [=] __device__ { *out = wrapped.x; };
    v2::apply<<<1, 1>>>(Holder<decltype(fine)>{fine});
    v2::apply<<<1, 1>>>(Holder<decltype(inner)>{inner});
}
