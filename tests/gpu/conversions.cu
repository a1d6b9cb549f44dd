/* Floats become integers of every type as under nvcc, also out of range and from NaN, and whether or not the
   compiler knows the value. The half types convert in CUDA's headers, so they only go into the digest that
   this prints, which must be the same from every backend. */
#include "check.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstring>
#include <type_traits>
#include <vector>

typedef unsigned __int128 bits;

// clang-format off
#define EDGES(X) \
    X(0.0) X(-0.0) X(1e-30) X(0.9) X(-0.9) X(-1.0) X(127.5) X(128.0) X(-129.0) X(255.9) X(300.0) \
    X(-200.0) X(32768.0) X(-32769.0) X(70000.0) X(-70000.0) X(2147483647.0) X(2147483648.0) \
    X(-2147483649.0) X(3e9) X(4294967296.0) X(-5e9) X(9223372036854775808.0) X(-1e19) \
    X(18446744073709551616.0) X(1e30) X(-1e30) X(1.7014118346046923e38) X(-1.7014118346046923e38) \
    X(3e38) X(-3e38) X(3.402823669209385e38) X(INFINITY) X(-INFINITY) X(NAN) X(-NAN)
// clang-format on

/* What the GPU's instruction does, in the arithmetic that C++ defines. */
template <class To, class From> bits wanted(From x)
{
    if (std::is_same<To, bool>::value)
        return x != 0;
    int width = sizeof(To) < 4 ? 32 : 8 * sizeof(To);
    bool is_signed = double(To(-1)) < 0;
    bits top = bits(1) << (width - 1);
    double size = std::fabs(double(x));
    if (std::isnan(x))
        return To(width == 32 && sizeof(From) == 4 ? 0 : top);
    if (x < 0)
        return To(!is_signed ? 0 : size >= double(top) ? top : -bits(size));
    return To(size >= std::ldexp(1.0, width - is_signed) ? (is_signed ? top : 2 * top) - 1 : bits(size));
}

template <class To, class From> __global__ void convert(const From *in, bits *out)
{
    out[blockIdx.x] = To(in[blockIdx.x]);
}

template <class To, class From> __device__ To inlined(From x)
{
    return x;
}

template <class To, class From> __global__ void convert_constants(bits *out)
{
#define EACH_WAY(value) *out++ = To(From(value)), *out++ = inlined<To>(From(value));
    EDGES(EACH_WAY)
}

static unsigned long long digest;
static int mistakes;

template <class To, class From> void compare(const char *way, From x, bits got)
{
    bits right = wanted<To>(x);
#ifdef __NVCC__ /* which rounds the literal 2^63 to nine digits, so that it is in range */
    if (!std::strcmp(way, "literal") && sizeof(To) == 8 && sizeof(From) == 4)
        return;
#endif
    if (got != right && mistakes++ < 200)
        std::printf("%s %g in %s: %llx:%llx, not %llx:%llx\n", way, double(x), __PRETTY_FUNCTION__,
                    (unsigned long long)(got >> 64), (unsigned long long)got,
                    (unsigned long long)(right >> 64), (unsigned long long)right);
}

template <class To, class From> std::vector<bits> converted(const std::vector<From> &in)
{
    std::vector<bits> got(in.size());
    bits *out = device_copy(got.data(), got.size());
    convert<To><<<in.size(), 1>>>(device_copy(in.data(), in.size()), out);
    read_back(got.data(), out, got.size());
    for (bits each : got)
        digest = digest * 1099511628211U + (unsigned long long)(each ^ each >> 64);
    return got;
}

template <class To, class From> void check_constants(const std::vector<From> &in)
{
    std::vector<bits> got(2 * in.size());
    bits *out = device_copy(got.data(), got.size());
    convert_constants<To, From><<<1, 1>>>(out);
    read_back(got.data(), out, got.size());
    for (size_t i = 0; i < got.size(); i++)
        compare<To>(i % 2 ? "inlined" : "literal", in[i / 2], got[i]);
}

template <class To, class From> void check()
{
#define LISTED(value) From(value),
    std::vector<From> in = {EDGES(LISTED)};
#ifdef __NVCC__
    if constexpr (sizeof(To) < sizeof(bits)) /* cicc crashes on such constants */
#endif
        check_constants<To>(in);

    unsigned long long state = 1;
    for (int i = 0; i < 4096; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        in.push_back(From(std::ldexp(double((long long)state), i % 140 - 68)));
    }
    std::vector<bits> got = converted<To>(in);
    for (size_t i = 0; i < in.size(); i++)
        compare<To>("loaded", in[i], got[i]);
}

template <class To, class Half> void digest_every_value()
{
    std::vector<Half> in(1 << 16);
    for (size_t i = 0; i < in.size(); i++) {
        unsigned short pattern = i;
        std::memcpy(static_cast<void *>(&in[i]), &pattern, sizeof pattern);
    }
    converted<To>(in);
}

template <class... To> void check_floats()
{
    (check<To, float>(), ...);
    (check<To, double>(), ...);
}

template <class... To> void digest_halves()
{
    (digest_every_value<To, __half>(), ...);
    (digest_every_value<To, __nv_bfloat16>(), ...);
}

enum level : unsigned char {};

__global__ void use(const float *in, const int *table, int *out)
{
    uchar4 pixel = make_uchar4(in[0], in[1], in[2], in[3]);
    short2 sample = make_short2(in[0], in[2]);
    struct {
        unsigned field : 4;
    } packed;
    packed.field = in[0];
    unsigned char sum = 250;
    sum += in[0];
    out[0] = table[(unsigned char)in[0]];
    out[1] = pixel.x == 44 && pixel.y == 0 && pixel.z == 112 && pixel.w == 255;
    out[2] = sample.x == 300 && sample.y == 4464;
    out[3] = packed.field == 12 && sum == 38 && level(in[0]) == 44;
    out[4] = __float2int_rz(1e30F) == 2147483647 && __double2uint_rz(-1.0) == 0;
}

int main()
{
    check_floats<bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long long,
                 unsigned long long, __int128, unsigned __int128>();
    digest_halves<bool, short, unsigned short, int, unsigned, long long, unsigned long long>();
#if CUDART_VERSION >= 12020
    digest_halves<char, signed char, unsigned char>();
#endif
    float in[] = {300, -1, 70000, 1e30F};
    int table[512], got[5] = {};
    for (int i = 0; i < 512; i++)
        table[i] = i;
    int *out = device_copy(got, 5);
    use<<<1, 1>>>(device_copy(in, 4), device_copy(table, 512), out);
    read_back(got, out, 5);
    EXPECT(got[0] == 44);
    EXPECT(got[1] && got[2] && got[3] && got[4]);
    EXPECT(mistakes == 0);
    std::printf("right %016llx\n", digest);
}
