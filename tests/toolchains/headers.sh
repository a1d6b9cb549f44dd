# shellcheck shell=bash
# Popular headers under nvcc's front end: they build, or give one error that names the remedy.

popular=(-std=c++17 -w -I/usr/include/eigen3 -c headers/popular.cu)
orin=(--cross-target=jetson-orin -Xcompiler -mcpu=cortex-a78ae)
sve=(--cross-target=gh200 -Xcompiler -march=armv8.5-a+sve2)
gcc_12_4=$TOOLCHAINS/gcc-12.4/bin/x86_64-conda-linux-gnu-g++

# one_error ARGUMENT...: the compile fails with a single error, which names the way through.
one_error() {
    try "$X" "$@"
    did_fail
    same "$(grep -c 'error:' out)" 1
    has <(grep 'error:' out) --cross-backend=clang
}

test_popular_headers_for_jetpack_6() {
    ok "$X" --cross-cuda="$C126" "${orin[@]}" "${popular[@]}"
    same "$(cpu popular.o)" AArch64
}

test_popular_headers_for_jetpack_7() {
    ok "$X" --cross-cuda="$C13" --cross-target=jetson-thor -Xcompiler -mcpu=neoverse-v1 "${popular[@]}"
    same "$(cpu popular.o)" AArch64
}

test_popular_headers_natively() {
    ok "$X" --cross-cuda="$C126" -ccbin "$gcc_12_4" -Xcompiler -march=x86-64-v3,-idirafter,/usr/include -DWITH_XSIMD "${popular[@]}"
    has <(objdump -d popular.o) vmulps
}

test_eigen_with_the_boards_own_mcpu() {
    local words=(--cross-cuda="$C118" --cross-target=gh200 -Xcompiler -mcpu=cortex-a78ae -w -I/usr/include/eigen3)
    ok "$X" "${words[@]}" -c headers/half.cu -o cuda.o
    # The host registers the kernel under the name that the device has for it.
    has <(readelf -p .rodata cuda.o) "$("$TOOLS/cuobjdump" -ptx cuda.o | grep -o '_Z6square\w*' | sed -n 1p)"
    # Unoptimised, so that the linker picks one copy of each inline function that the two sides share.
    ok "$X" "${words[@]}" -DBY_VALUE -Xcompiler -ffunction-sections -c headers/half.cpp
    has <(aarch64-linux-gnu-objdump -d half.o) 'fmul	h'
    ok "$X" "${words[@]}" cuda.o half.o -Xlinker --gc-sections -o app
    same "$(arm ./app)" 6.25
    # The two pass a half in different registers.
    try "$X" "${words[@]}" cuda.o half.o -o app
    did_fail
    has out 'undefined reference' 'twice(Eigen::half)'
}

test_sve_is_refused_once_and_never_hidden() {
    local toolkit
    for toolkit in "$C118" "$C126" "$C13"; do
        one_error --cross-cuda="$toolkit" "${sve[@]}" -c headers/sve.cu
    done
    ok "$X" --cross-cuda="$C126" "${sve[@]}" -DINCLUDE_ONLY -c headers/sve.cu
}

test_sve_builds_from_cuda_13_1() {
    ok "$X" --cross-cuda="$C132" "${sve[@]}" -c headers/sve.cu
    has <(aarch64-linux-gnu-objdump -d sve.o) cntw whilelt
}

test_neon_is_refused_once_where_it_cannot_be_read() {
    printf '#include <xsimd/xsimd.hpp>\n#include <arm_neon.h>\n' >simd.cu
    one_error --cross-cuda="$C126" "${orin[@]}" -c simd.cu
    one_error --cross-cuda="$C126" "${orin[@]}" -allow-unsupported-compiler -ccbin clang++-19 -c simd.cu
    one_error --cross-cuda="$C13" "${orin[@]}" -c simd.cu
    # Abseil does without, and the program's own use is still told.
    printf '#include <absl/container/flat_hash_map.h>\n#include <arm_neon.h>\n' >table.cu
    one_error --cross-cuda="$C118" "${orin[@]}" -c table.cu
    has out table.cu:2
    ok "$X" --cross-cuda="$C132" "${orin[@]}" -c shims/arm-neon.cu
}

test_the_clang_backend_is_the_way_through() {
    cat >simd.cu <<'END'
#include <xsimd/xsimd.hpp>
template <class T> constexpr int size_of(T) { return sizeof(T); }
static_assert(size_of(poly64x1_t()) + size_of(poly64x2_t()) + size_of(poly8x8_t()) + size_of(int64x1_t()) == 40, "");
void square(long *p) { (xsimd::load_unaligned(p) + xsimd::load_unaligned(p)).store_unaligned(p); }
__global__ void k() {}
END
    ok "$X" --cross-cuda="$C126" --cross-backend=clang "${orin[@]}" -O2 -c simd.cu
    has <(aarch64-linux-gnu-objdump -d simd.o) .2d
}

# scalars_match TOOLKIT FLAG...: links against no runtime, as the toolkit has none for aarch64.
scalars_match() {
    aarch64-linux-gnu-g++ -mcpu=cortex-a78ae "${@:2}" -x c++ headers/arm-scalars.cu -o plain
    ok "$X" --cross-cuda="$1" "${orin[@]}" "${@:2}" -c headers/arm-scalars.cu
    lacks <(aarch64-linux-gnu-nm -u arm-scalars.o) __builtin
    aarch64-linux-gnu-g++ arm-scalars.o -L"$C118/targets/sbsa-linux/lib" -lcudart -o cuda
    same "$(arm ./cuda)" "$(arm ./plain)"
}

test_arm_scalar_intrinsics_give_gccs_results() {
    scalars_match "$C118"
    scalars_match "$C126" -DWITH_HALVES
}

test_half_floats_are_refused_once_on_cuda_11() {
    local header
    for header in arm_fp16.h arm_bf16.h; do
        printf '#include <%s>\n' "$header" "$header" >halves.cu
        one_error --cross-cuda="$C118" "${orin[@]}" -c halves.cu
    done
    printf '__fp16 a;\n__fp16 b;\n' >halves.cu
    one_error --cross-cuda="$C118" "${orin[@]}" -c halves.cu
}

test_bf16_builtins_of_gcc_12_4_on_cuda_12_6() {
    try "$C126/bin/nvcc" -ccbin "$gcc_12_4" -c headers/x86-builtins.cu
    did_fail
    has out __builtin_ia32_cvtne2ps2bf16
    ok "$X" --cross-cuda="$C126" -ccbin "$gcc_12_4" -c headers/x86-builtins.cu
    has <(objdump -d x86-builtins.o) vcvtne2ps2bf16 ldtilecfg
    # A pair that works keeps nvcc's own command.
    plan --cross-cuda="$C126" -ccbin g++-12 -c headers/x86-builtins.cu
    lacks commands -isystem
}
