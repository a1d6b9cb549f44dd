// Types that both sides lay out alike, though each compiler describes them in its own way.
#include <cstddef>
#include <cuda_fp16.h>

#define BOTH __host__ __device__

struct Empty {
};
struct AlsoEmpty {
};
struct Padded {
    BOTH Padded()
    {
    }
    int a;
    char c;
};
struct InItsPadding : Empty, Padded, AlsoEmpty {
    char d;
};
struct Virtual {
    BOTH virtual int get()
    {
        return v;
    }
    int v;
};
struct Reordered : Padded, Virtual {
    char d;
};
struct Shared : virtual Virtual {
    int w;
};
struct Bits {
    unsigned a : 3, : 2, b : 20;
    int whole : 32;
    long long wide : 40;
    bool flag : 1;
};
struct __attribute__((packed)) Packed {
    char c;
    int a : 30;
    long long b : 60;
};
typedef struct {
    int a;
    union {
        float f;
        struct {
            char x, y;
        };
    };
} Unnamed;
enum class Small : short { one };
template <class T, int N> struct Grid : Empty {
    T cells[N][2];
    static int instances;
};
struct OnlyDeclared;
struct Node {
    Node *next;
    struct List *owner;
    int (*row)[3];
    int Node::*member;
    int (Node::*method)();
    void (*function)(int);
    decltype(nullptr) nothing;
    OnlyDeclared *opaque;
    char none[0];
};
struct List {
    Node first;
    __half2 halves;
    float4 four;
    wchar_t letter;
    Small small;
    Grid<Unnamed, 3> grid;
};
union Storage {
    long double only_to_align;
    char bytes[32];
};
struct Renamed {
#ifdef __CUDA_ARCH__
    int *pointer;
#else
    alignas(void *) char opaque[sizeof(void *)];
#endif
};

thread_local int has_a_relocation_of_its_own;

__global__ void classes(InItsPadding a, Reordered *b, Shared *c, Empty, Padded &d)
{
    b->d = a.d + c->w + d.c;
}

static __global__ void bits(Bits a, Packed *b)
{
    b->a = a.b;
}

namespace
{
__global__ void lists(List a, Renamed b)
{
    a.first.next->owner->letter = sizeof b;
}
} // namespace

extern "C" __global__ void plain_c(Unnamed a, Storage *b)
{
    b->bytes[0] = a.x;
}

namespace v2
{
template <class F, class... More> __global__ void apply(F f, More... more)
{
    f();
}
} // namespace v2

template <class F> struct Holder {
    char tag;
    F f;
    BOTH void operator()()
    {
        f();
    }
};

void launch(int *out, double d, char c)
{
    Reordered complete_on_the_host;
    Shared also_complete;
    int table[2][3] = {};
    bits<<<1, 1>>>({}, nullptr);
    lists<<<1, 1>>>({}, {});
    auto first = [=] __device__ { *out = table[1][2] + c; };
    auto second = [=] BOTH { *out = d; };
    v2::apply<<<1, 1>>>(first, 1, 2.0);
    v2::apply<<<1, 1>>>(second);
    v2::apply<<<1, 1>>>([] BOTH {});
    v2::apply<<<1, 1>>>(Holder<decltype(first)>{c, first});
    v2::apply<<<1, 1>>>(Holder<decltype(second)>{c, second});
}
