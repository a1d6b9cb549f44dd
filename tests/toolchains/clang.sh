# shellcheck shell=bash
# The clang backend gives an nvcc command line nvcc's meaning.

clang() {
    "$X" --cross-backend=clang "$@"
}

by_clang() {
    has <(readelf -p .comment "$1") clang
}

# ptx_of ARGUMENT...: leaves in math.ptx the code of a kernel that tells the modes apart.
ptx_of() {
    echo 'extern "C" __global__ void k(float *p) { p[0] = sqrtf(p[0]) * p[1] + p[2]; p[3] /= p[4]; p[5] = sinf(p[5]); }' >math.cu
    ok clang -arch=sm_90 "$@" -ptx math.cu
}

test_nvcc_flags() {
    ok clang -gencode arch=compute_80,code=sm_80 -gencode 'arch=compute_90,code=[sm_90,compute_90]' \
        -Xcompiler=-fPIC,-Wall --extended-lambda --expt-relaxed-constexpr -lineinfo -use_fast_math hello.cu -o app
    same "$(cat out)" ''
    has <(./app) ran
    same "$(gpus app), $(ptx app)" 'sm_80 sm_90, sm_90'
    by_clang app
}

test_images_are_those_that_nvcc_would_make() {
    local words
    for words in '-arch=compute_80' '-arch=sm_90a' '-arch=compute_75 -code=sm_86,sm_89,compute_75'; do
        # shellcheck disable=SC2086
        clang $words -c sign.cu -o ours.o
        # shellcheck disable=SC2086
        "$C13/bin/nvcc" $words -c sign.cu -o theirs.o
        same "$("$TOOLS/cuobjdump" -all ours.o | grep -E '^(Fatbin|arch)' | paste - - | sort)" \
            "$("$TOOLS/cuobjdump" -all theirs.o | grep -E '^(Fatbin|arch)' | paste - - | sort)"
    done
}

test_every_cuda_13_board() {
    local board
    for board in jetson-thor:sm_110 gb200:sm_100 dgx-spark:sm_121 jetson-orin:sm_87; do
        ok clang --cross-target="${board%:*}" -c sign.cu
        same "$(cpu sign.o) $(gpus sign.o)" "AArch64 ${board#*:}"
    done
}

test_dynamic_parallelism_cross() {
    ok clang --cross-cuda="$C118" --cross-target=aarch64-linux-gnu -arch=sm_80 -rdc=true nested.cu -o app
    has <(arm ./app) ran
    by_clang app
}

test_objects_mix_with_nvcc() {
    ok clang -arch=sm_90 -dc lib.cu
    by_clang lib.o
    "$C13/bin/nvcc" -arch=sm_90 use.cu lib.o -rdc=true -o app
    has <("$TOOLS/cuobjdump" -res-usage -arch sm_90 app) _Z2goPi
}

test_same_arithmetic_as_nvcc() {
    ptx_of
    has math.ptx sqrt.rn.f32 fma.rn.f32 div.rn.f32 'LLVM NVPTX'
    lacks math.ptx .ftz sin.approx
    ptx_of --cross-cuda="$C118" --cross-clang=clang++-19
    has math.ptx sqrt.rn.f32 fma.rn.f32
    ptx_of -ftz=true -prec-div=false -prec-sqrt=false -fmad=false
    has math.ptx sqrt.approx.ftz.f32 div.full.ftz.f32 mul.rn.ftz.f32 add.rn.ftz.f32
    ptx_of -use_fast_math
    has math.ptx sqrt.approx.ftz.f32 div.approx.ftz.f32 sin.approx
}

test_fast_math_keeps_to_its_side() {
    ptx_of -O0 -Xcompiler -ffast-math,-g
    has math.ptx sqrt.rn.f32 fma.rn.f32 div.rn.f32
    lacks math.ptx .file debug
    printf '#ifdef __FAST_MATH__\n#error\n#endif\n' >strict.cu
    ok clang -use_fast_math -c strict.cu
}

test_debug_information() {
    ptx_of -G
    has math.ptx 'sm_90, debug'
    echo '__global__ void k(float *p) { p[0] = p[1] * p[2] + p[3]; }' >fused.cu
    ok clang -G -ptx fused.cu
    lacks fused.ptx fma.rn.f32
    ptx_of -g -lineinfo
    has math.ptx .file fma.rn.f32
    lacks math.ptx ', debug'
    ok clang -g -c sign.cu
    has <(readelf -S sign.o) .debug_info
}

test_register_limit() {
    echo '__global__ void k(float *p) { float v[64]; for (int i = 0; i < 64; i++) v[i] = __sinf(p[i]); __syncthreads(); for (int i = 0; i < 64; i++) p[i * 7] = v[63 - i]; }' >wide.cu
    ok clang -maxrregcount 32 -res-usage -c wide.cu
    has out 'with  32 of maxrregcount'
}

test_macros_and_default_stream() {
    cat >macros.cu <<'END'
#if defined __NVCC__ || !defined __CUDACC_RDC__ || __CUDACC_VER_MAJOR__ != 13 || __CUDACC_VER_MINOR__ != 0 || !__CUDACC_VER_BUILD__
#error
#endif
constexpr int list[] = {__CUDA_ARCH_LIST__};
static_assert(sizeof list == 2 * sizeof(int) && list[0] == 800 && list[1] == 900, "");
__global__ void k() {}
void launch() { k<<<1, 1>>>(); }
END
    ok clang -dc -gencode arch=compute_90,code=sm_90 -gencode arch=compute_80,code=compute_80 -default-stream per-thread macros.cu
    same "$(cat out)" ''
    has <(nm -u macros.o) cudaLaunchKernel_ptsz
}

test_both_sides_see_nvccs_macros() {
    printf '%s\n' '#if _OPENMP != 202011 || (defined __CUDA_ARCH__ && __CUDA_ARCH_SPECIFIC__ != 900)' '#error' '#endif' >sides.cu
    ok clang -fopenmp -gencode arch=compute_90a,code=sm_90a -c sides.cu
}

test_phases_before_the_link() {
    has <(clang -E sign.cu) widen
    mkdir products
    ok clang -arch=sm_80 -odir products -cubin sign.cu lib.cu
    same "$(cpu products/sign.cubin) $(cpu products/lib.cubin)" 'NVIDIA CUDA architecture NVIDIA CUDA architecture'
    ok clang -arch=sm_80 -gencode arch=compute_90,code=sm_90 -fatbin sign.cu
    same "$(gpus sign.fatbin), $(ptx sign.fatbin)" 'sm_80 sm_90, sm_80'
    ok clang -dryrun -c sign.cu
    has out '#$ ' --cuda-gpu-arch=sm_75
    test ! -e sign.o
    same "$(ls "$TMPDIR")" ''
}

test_dependencies_cover_both_sides() {
    touch host.h 'device side.h'
    printf '#ifdef __CUDA_ARCH__\n#include "device side.h"\n#else\n#include "host.h"\n#endif\n' >sides.cu
    ok clang -M sides.cu
    has out 'sides.o : sides.cu' '    host.h' '    device\ side.h' cuda_runtime.h
    ok clang -MMD -MP -c sides.cu -o other.o
    has other.d 'other.o : sides.cu' 'host.h:' 'device\ side.h:'
    lacks other.d stdlib.h
}

test_phases_that_link() {
    ok clang -arch=sm_80 -rdc=true -Xcompiler -fPIC -lib lib.cu use.cu plugin.c -o liball.a
    same "$(ar t liball.a | xargs)" 'lib.o use.o plugin.o'
    ok clang -dlink liball.a -o linked.o
    g++ linked.o liball.a -L"$C13/lib64" -lcudart_static -o app
    has <(./app) ran
    ok clang -shared -Wl,--whole-archive liball.a -Wl,--no-whole-archive -o liball.so
    same "$(gpus liball.so)" sm_80
    ok clang -run hello.cu
    has out 'ran cuda'
}

test_every_cpu_with_no_cross_gcc_on_path() {
    mkdir bin
    ln -s "$(command -v clang++-22)" bin/
    local target
    for target in aarch64-linux-gnu:AArch64 arm-linux-gnueabihf:ARM powerpc64le-linux-gnu:PowerPC64; do
        ok env PATH="$PWD/bin" "$X" --cross-backend=clang --cross-cuda="$C118" --cross-target="${target%:*}" -c sign.cu
        same "$(cpu sign.o) $(gpus sign.o)" "${target#*:} sm_52"
        has <("$TOOLS/cuobjdump" -ptx sign.o) ld.global.b8 # not sign-extended
    done
    ok clang --cross-target=gh200 -fsigned-char -ptx sign.cu
    has sign.ptx ld.global.s8
}

test_host_flags_under_every_clang() {
    local choice flags
    echo '__constant__ int c[2]; __global__ void k(int *p) { *p = c[*p]; }' >constant.cu
    for choice in "$C13 clang++-22" "$C126 clang++-19" "$C126 $CLANG17" "$C118 clang++-15"; do
        for flags in -O2,-g,-m64,-fstack-protector-all -Og,-ffp-model=precise,-mavx2 -Os,-fno-plt; do
            ok clang --cross-cuda="${choice% *}" --cross-clang="${choice##* }" -Xcompiler $flags -c constant.cu
            same "$(cat out)" ''
        done
    done
}

test_the_oldest_clangs_cross_compile() {
    ok clang --cross-cuda="$C118" --cross-clang=clang++-15 --cross-target=aarch64-linux-gnu -O2 hello.cu -o app
    has <(arm ./app) ran
    has <(readelf -p .comment app) 'clang version 15'
    ok clang --cross-cuda="$C126" --cross-clang="$CLANG17" --cross-target=jetson-orin@jp6.2 -O2 -c sign.cu
    same "$(cpu sign.o) $(gpus sign.o)" 'AArch64 sm_87'
    try clang --cross-cuda="$C126" --cross-clang=clang++-15 -c sign.cu
    refused 'clang 17 or later'
}

test_what_clang_cannot_do_is_refused() {
    try clang --cross-clang=clang++-19 -c hello.cu
    refused 19 13.0 clang-22
    try clang -dlto -dc hello.cu
    refused --dlink-time-opt --cross-backend=nvcc
    try clang -arch=sm_100f -c hello.cu
    refused 100f
    try clang -Xcudafe --short_enums -c hello.cu
    refused --short_enums
}
