# shellcheck shell=bash
# What nvcc builds right, the clang backend does too. tests/gpu runs the same kinds of program.

clang() {
    "$X" --cross-backend=clang "$@"
}

test_kernels_static_variables_and_math_across_files() {
    cat >a.cu <<'END'
static __constant__ int table[4];
namespace v1 { __global__ void k(double *p) { *p = table[int(*p)] + nan(""); } }
void fill() { int t[4] = {}; cudaMemcpyToSymbol(table, t, sizeof t); }
END
    printf 'namespace v1 { __global__ void k(double *); }\nint main() { v1::k<<<1, 1>>>(0); }\n' >b.cu
    ok clang -rdc=true -keep a.cu b.cu -o app
    ./app
    lacks a.compute_75.ptx .extern
    ok clang -dc a.cu
    "$C13/bin/nvcc" -dc b.cu
    ok "$X" a.o b.o -o mixed
    ./mixed
    has <(readelf -sW a.o | grep _ZN2v11kEPd) HIDDEN
}

test_both_sides_agree_on_types_and_macros() {
    cat >sides.cu <<'END'
#include <cstddef>
static_assert(alignof(std::max_align_t) == 16 && sizeof(std::max_align_t) == 32 && __BIGGEST_ALIGNMENT__ == 16, "");
#if !__CUDACC__ || !__FAST_MATH__ || !__OPTIMIZE_SIZE__ || !__PIC__ || __PIE__ || __GCC_DESTRUCTIVE_SIZE != 256
#error
#endif
#include <arm_sve.h>
long lanes() { return svcntw(); }
struct wide { long double value; int count; };
__global__ void k(wide *p) { p->count = 1; }
int count(wide *p) { return p->count; }
END
    ok clang --cross-target=gh200 -Xcompiler -march=armv8.5-a+sve2,-ffast-math,-Os,-fPIC -O0 -c sides.cu
    warned struct.wide 'long double'
    has <(aarch64-linux-gnu-objdump -d sides.o) cntw
}

test_a_source_that_can_be_read_once() {
    echo '#define NAME piped' >name.h
    printf '#include "name.h"\nextern "C" __global__ void NAME() {}\nconst char *file = __FILE__;\n' |
        clang -arch=compute_80 -maxrregcount 32 -x cu -c - -o a.o
    has <("$TOOLS/cuobjdump" -ptx a.o) 'entry piped' maxrregcount=32
    has <(strings a.o) '<stdin>'
}

test_the_cxx_library_in_device_code() {
    cat >library.cu <<'END'
#include <algorithm>
#include <cuda/barrier>
#include <thrust/device_vector.h>
__global__ void k(int **p) { *p = new int(std::clamp(*p[1], *p[2], *p[3])); }
__global__ void wait()
{
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    init(&barrier, 1);
    barrier.~barrier();
}
END
    ok clang --cross-cuda="$C132" --cross-target=jetson-orin --extended-lambda -D_GLIBCXX_ASSERTIONS -fatbin library.cu
    same "$(gpus library.fatbin)" sm_87
    has <("$TOOLS/cuobjdump" -ptx library.fatbin | sed -n '/entry _Z4waitv/,/^}/p') mbarrier.init mbarrier.inval
}

test_managed_variables_are_registered_as_such() {
    printf '__managed__ int answer;\n__global__ void think() { answer = 42; }\nint get() { return answer; }\n' >managed.cu
    ok clang -c managed.cu
    has <("$TOOLS/cuobjdump" -ptx managed.o) '.attribute(.managed)'
    has <(nm -u managed.o) __cudaRegisterManagedVar __cudaInitModule
}

test_a_variable_that_clang_leaves_out_is_refused() {
    printf '__device__ const int d = 4;\nint get(int *x) { return cudaMemcpyFromSymbol(x, d, 4); }\n' >absent.cu
    try clang -c absent.cu
    refused _ZL1d 'without const'
    test ! -e absent.o
}

test_host_flags_and_old_code_that_nvcc_bears() {
    printf '#pragma nv_diag_suppress 177\n__global__ void k(int *p) { register int x = __CUDA_API_VER_MAJOR__; *p = x; }\n' >old.cu
    ok clang -Xcompiler -Wall,-Werror,-fopenmp-simd -c old.cu
}

test_attributes_and_aliasing_are_nvccs() {
    cat >kernels.cu <<'END'
template <int N> __global__ void __cluster_dims__(N, 2) __maxnreg__(10 * N) k() {}
template __global__ void k<4>();
__global__ void punned(long *a, short *b) { *a = 1, *b = 2, a[1] = *a; }
__device__ void undefined();
__device__ void unused() { undefined(); }
END
    ok clang -arch=sm_90 -ptx kernels.cu
    has kernels.ptx '.reqnctapercluster 4, 2, 1' '.maxnreg 40' ld.global.b64
    lacks kernels.ptx undefined
}

# conversions_in PTX: for each kernel, the instruction that converts and the width that it is then cut to.
conversions_in() {
    awk '/\.entry/ { printf "\n%s", $3 } /cvt\.rzi|setp\.neu/ { printf " %s", $1 }
         /and\.b.* 255;|cvt\.s[0-9]+\.s8/ { printf " 8" } /and\.b.* 65535;|cvt\.s[0-9]+\.s16/ { printf " 16" }' "$1"
}

test_floats_become_integers_by_nvccs_instructions() {
    local from to number=0 choice
    for from in float double; do
        for to in bool char {signed,unsigned}' '{char,short,int,long,'long long'}; do
            echo "__global__ void k$((++number))($from *f, long long *o) { *o = ($to)*f; }"
        done
    done >casts.cu
    "$C13/bin/nvcc" -ptx casts.cu -o theirs.ptx
    has <(conversions_in theirs.ptx) 'cvt.rzi.u32.f32 8' 'cvt.rzi.s32.f64 16'
    for choice in "$C13 clang++-22" "$C126 clang++-19" "$C126 $CLANG17" "$C118 clang++-15"; do
        ok clang --cross-cuda="${choice% *}" --cross-clang="${choice##* }" -ptx casts.cu
        same "$(conversions_in casts.ptx)" "$(conversions_in theirs.ptx)"
    done
    echo '__global__ void k(float *f, int *t) { *t = t[(unsigned char)*f]; }' >index.cu
    ok clang -ptx index.cu
    grep -qE 'and\.b.* (255|1020);' index.ptx
}

test_constants_out_of_range_fold_to_what_the_gpu_computes() {
    cat >folded.cu <<'END'
template <class To, class From> __device__ int as(From x) { return To(x); }
__global__ void k(volatile int *o)
{
    *o = as<unsigned char>(300.F), *o = as<signed char>(-200.), *o = as<short>(1e30F), *o = as<unsigned short>(-1.);
    *o = as<int>(3e9F), *o = __float2int_rz(-1e30F), *o = __int128(0x7p100) >> 100;
    *o = as<int>(__builtin_nan(""));
}
END
    ok clang -ptx folded.cu
    same "$(sed -n 's/.*st\.volatile.*, \([-0-9]*\);/\1/p' folded.ptx | xargs)" '44 56 -1 0 2147483647 -2147483648 7'
    same "$(matching -o 'cvt\.rzi[.a-z0-9]*' folded.ptx)" cvt.rzi.s32.f64
}

# bytes_of VARIABLE PTX
bytes_of() {
    sed -n "s/.*\.b8 [_A-Z0-9]*$1[_a-z0-9]*\[[0-9]*\] = {\(.*\)};/\1/p" "$2" | sed 's/\(, 0\)*$//' | grep .
}

test_strings_and_names_that_look_like_ir_are_left_alone() {
    local rdc name
    cp "$TESTS"/gpu/{lookalikes.cu,check.h} .
    "$C13/bin/nvcc" -ptx lookalikes.cu -o theirs.ptx
    for rdc in false true; do
        ok clang -rdc=$rdc -c lookalikes.cu -keep
        same "$(cat out)" ''
        for name in in_table in_variable; do
            same "$(bytes_of $name lookalikes.compute_75.ptx)" "$(bytes_of $name theirs.ptx)"
        done
        has lookalikes.compute_75.ptx "$(grep -o '// kept:.*' theirs.ptx)" 'plain = 1;' 'plain__static__ab = 20;'
        lacks lookalikes.compute_75.ptx ld.shared.v
        has <(nm lookalikes.o) _Z21not__device_stub__sum
    done
}

test_host_strings_and_names_that_look_like_ir_are_left_alone() {
    cat >host.cu <<'END'
#include <cstdio>
__managed__ int not_thread_local_comdat;
static __device__ int x;
struct my_fp128 { double d; };
__global__ void k(my_fp128 *p) { p->d = x + not_thread_local_comdat; }
int get(my_fp128 *p) { return cudaMemcpyFromSymbol(&p->d, x, 4) + not_thread_local_comdat; }
int main()
{
    asm("# @__cudaRegisterVar(ptr @not_thread_local_comdat) cudaGetSymbolSize @x");
    std::puts("_ZL1x");
}
#line 1 "notes.gcno"
int last() { return 1; }
END
    ok clang -rdc=true -g -Xcompiler --coverage -c host.cu
    same "$(cat out)" ''
    has <(strings host.o) notes.gcno "$PWD/host.gcda"
    has <(nm host.o) ' not_thread_local_comdat'
    ok clang -rdc=true host.cu -o app
    same "$(./app)" _ZL1x
}

test_kernels_are_private_as_under_nvcc() {
    cat >library.cu <<'END'
__global__ void inner() {}
__attribute__((visibility("default"))) __global__ void exported() {}
template <class> __global__ void instance() {}
void launch() { instance<int><<<1, 1>>>(); }
END
    mkdir made
    ok clang -Xcompiler --coverage -c library.cu -o made/library.o
    same "$(readelf -sW made/library.o | awk '$8 ~ /^_Z[0-9](inner|exported|instance)/ { print $5, $6 }' | sort | xargs)" \
        'GLOBAL DEFAULT GLOBAL HIDDEN LOCAL DEFAULT'
    test -s made/library.gcno
    has <(strings made/library.o) "$PWD/made/library.gcda"
}

test_warnings_become_errors() {
    cat >warns.cu <<'END'
template <class F> __global__ void call(F f) { f(); }
struct S {
    int first, second;
    S() : second(0), first(0) {}
    void run() { call<<<1, 1, 0, 0>>>([=] __device__ { return first; }); }
};
__global__ void unbounded() { int idle; }
__global__ void __launch_bounds__(32) bounded() {}
void launch() { S().run(); }
void launch_on_no_stream() { bounded<<<1, 1>>>(); }
END
    try clang --extended-lambda -Werror reorder,default-stream-launch -diag-error 177 -ptx warns.cu
    exited 1
    same "$(sed -n 's/^warns.cu:\([0-9]*\):.* error: .*/\1/p' out | xargs)" '4 7 10'
    try clang --extended-lambda -Werror ext-lambda-captures-this -ptx warns.cu
    exited 1
    has out warns.cu:5 'this pointer'
    try clang --extended-lambda -Werror missing-launch-bounds -ptx warns.cu
    refused __launch_bounds__ _Z9unboundedv
    lacks out _Z7boundedv
    test ! -e warns.ptx
}

test_the_toolkits_headers_come_before_cpath() {
    mkdir decoy
    echo '#error' | tee decoy/cuda_fp16.h >decoy/library_types.h
    touch decoy/own.h
    printf '#include <cuda_fp16.h>\n#include <library_types.h>\n#include <own.h>\n' >uses.cu
    echo '#include <library_types.h>' >uses.cpp
    ok env CPATH=decoy "$X" --cross-backend=clang -MM uses.cu uses.cpp
    has out decoy/own.h
}

test_the_named_linker_is_used() {
    ok clang --cross-cuda="$C118" --cross-target=gh200 -Xcompiler -fuse-ld=lld hello.cu -o app
    same "$(cat out)" ''
    has <(arm ./app) ran
    has <(readelf -p .comment app) LLD
}

test_a_gpu_that_clang_lacks() {
    ok clang --cross-cuda="$C135" -arch=sm_107 -c sign.cu
    warned 'compute_103 in place of compute_107'
    same "$(gpus sign.o), $(ptx sign.o)" 'sm_107, sm_103'
}

test_openmp_through_cmake() {
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(threads CXX)
find_package(OpenMP REQUIRED)
add_executable(app threads.o)
set_target_properties(app PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(app OpenMP::OpenMP_CXX)
END
    cat >threads.cu <<'END'
#include <omp.h>
int main()
{
    int sum = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
    sum += 1 + omp_get_thread_num();
    return sum != 6;
}
END
    ok clang --cross-toolkit=kit
    ok kit/bin/nvcc -Xcompiler -fopenmp -c threads.cu
    ok cmake -S . -B build --toolchain "$PWD/kit/toolchain.cmake"
    rm -r "$XDG_CACHE_HOME"
    try grep -rF "$XDG_CACHE_HOME" build/CMakeCache.txt build/CMakeFiles/app.dir
    exited 1
    ok cmake --build build
    build/app
    ok kit/bin/nvcc threads.o -lgomp -o app
    ./app
    try clang --cross-target=gh200 -Xcompiler -fopenmp plain.c
    refused libomp gh200
}
