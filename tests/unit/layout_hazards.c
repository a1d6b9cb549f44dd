#include "check/check.h"

#include "probe/sources.h"

/* With no null after it, as in a mapped file. */
static const char *unterminated(const char *text, size_t size)
{
    return memcpy(allocate(size), text, size);
}

static const char *in_header(const char *text)
{
    return source_has_hazard(unterminated(text, strlen(text)), strlen(text), true) ? "yes" : "no";
}

static const struct row header_rows[] = {
    {"struct S { char a; int : 0; };", "yes"},
    {"class S { public: std::uint8_t:3; };", "yes"},
    {"struct S { const Word<8>::type : N; };", "yes"},
    {"union S { unsigned long long\n: 1; };", "yes"},
    {"struct alignas(8) S : Base { void f() {} Word a : 1, : 2; };", "yes"},
    {"typedef struct __attribute__((packed)) { /* spare */ u8 : 2; } S;", "yes"},
    {"void f() { struct S { decltype(x) : 1; }; }", "yes"},
    {"struct S { unsigned a : 1; ::Word b : 2, c : 3; std::uint8_t d : 1; };", "no"},
    {"struct S : A { S() : a(1) {} private: enum : int { B = C ? 1 : 2 }; int d = e ? f : 0; };", "no"},
    {"struct S { template <class T> S f() const { done: for (int x : v) switch (x) { default: ; } } };",
     "no"},
    {"struct S { const Holder<int, A ? B : 0> held; };", "no"},
    {"struct S { long double x; };", "yes"},
    {"struct S { alignas(16) double long x[N(2)] = {f()}; };", "yes"},
    {"using Real = long double;", "yes"},
    {"#define REAL long double\nvoid f();", "yes"},
    {"struct S : Vector<long double> {};", "yes"},
    {"__attribute__((global)) void k(long double x);", "yes"},
    {"void f() { k<long double><<<1, 1>>>(0); }", "yes"},
    {"template <> struct Traits<long double> { static long double half(long double x) { return x / 2; } };",
     "no"},
    {"typedef float V __attribute__((__vector_size__(16)));", "yes"},
    {"struct S { [[no_unique_address]] E e; };", "yes"},
    {"int my_vector_size; long a; double b;", "no"},
    {"auto a = \"\\\" long double\", b = R\"x(\" long double)x\"; // long double\n/* vector_size */", "no"},
    {"int a = 1'000 + '\"'; long double b;", "yes"},
};

static const char *preprocessed(const char *text)
{
    return preprocessed_has_hazard(unterminated(text, strlen(text)), strlen(text)) ? "yes" : "no";
}

#define START "# 0 \"a.cu\"\n# 1 \"/cuda/include/cuda_runtime.h\" 1\n__attribute__((global)) void k();\n"

static const struct row preprocessed_rows[] = {
    {START "# 1 \"/cuda/include/cub/a.h\" 1\nlong double x;\n", "no"},
    {START "# 1 \"/usr/include/a.h\" 1 3 4\nlong double x;\n", "no"},
    {START "# 1 \"v3/a.h\" 1\nlong double x;\n", "yes"},
    {START "# 1 \"a.h\" 1\n# 1 \"a.h\" 3\n__attribute__((global))\n# 1 \"a.h\"\nvoid f(long double);", "yes"},
    {START "# 1 \"a.h\" 1\nvoid f(long double);\n", "no"},
    {START "# 1 \"a.cu\" 2\nvoid f(long double);\n", "yes"},
    {"# 0 \"a.cu\"\nlong double no_kernel;\n", "no"},
};

void run_checks(void)
{
    CHECK_ROWS(in_header, header_rows);
    CHECK_ROWS(preprocessed, preprocessed_rows);
    /* The sanitizers watch over text that ends anywhere. */
    for (size_t i = 0; i < COUNT(header_rows); i++) {
        const char *text = format(START "# 1 \"a.h\"\n%s", header_rows[i].input);
        for (size_t size = 1; size < strlen(text); size++)
            preprocessed(slice(text, size));
    }
}
