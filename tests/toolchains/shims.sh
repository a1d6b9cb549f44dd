# shellcheck shell=bash
# Each shim makes a source build that fails without it.

libcxx=/usr/lib/llvm-19/include/c++/v1
musl=(--cross-cuda="$C118" --cross-target=x86_64-linux-musl -arch=sm_62)
clang_musl=("${musl[@]}" --cross-backend=clang --cross-clang=clang++-19
    -Xcompiler "-nostdlibinc -D_LIBCPP_HAS_MUSL_LIBC -isystem $libcxx -idirafter /usr/include/x86_64-linux-musl")

# fails_without SHIM ARGUMENT...: the command fails with an installation whose SHIM is empty.
fails_without() {
    rm -rf bare
    mkdir -p bare/bin
    cp "$X" bare/bin/nvcc-cross
    cp -rL "$(dirname "$X")/../share" bare/
    rm -r "bare/share/nvcc-cross/runtime-shims/$1"/*
    if bare/bin/nvcc-cross "${@:2}" >out 2>&1; then
        complain "it builds without $1"
    fi
    lacks out 'nvcc-cross: error'
}

glibc_values() {
    "$X" --cross-cuda="$C118" -c shims/libc-math.cu -o glibc.o
    gcc glibc.o shims/no-runtime.c -lm -o glibc
    ./glibc
}

test_libc_without_isinf() {
    fails_without libc-math "${clang_musl[@]}" -c hello.cu
    has out "no matching function for call to '__isinf'"
    ok "$X" "${clang_musl[@]}" -c hello.cu
    lacks <(nm -u hello.o) __isinf __isnan
    ok "$X" "${clang_musl[@]}" -c shims/libc-device.cu
}

test_libc_math_has_glibcs_values_on_both_backends() {
    glibc_values >wanted
    has wanted nan inf
    ok "$X" "${clang_musl[@]}" -c shims/libc-math.cu -o clang.o
    local nvcc_musl=("${musl[@]}" -ccbin g++-11 -nostdinc -U_FORTIFY_SOURCE -isystem shims/generic-os
        -isystem /usr/include/c++/11 -isystem /usr/include/x86_64-linux-gnu/c++/11
        -isystem "$(g++-11 -print-file-name=include)" -isystem /usr/include/x86_64-linux-musl -c shims/libc-math.cu)
    fails_without libc-math "${nvcc_musl[@]}"
    ok "$X" "${nvcc_musl[@]}" -o nvcc.o
    local object
    for object in clang.o nvcc.o; do
        x86_64-linux-musl-gcc -static "$object" shims/no-runtime.c -o musl
        ./musl | diff wanted -
    done
}

test_aarch64_musl_from_a_sysroot() {
    ok "$X" --cross-cuda="$C118" --cross-target=aarch64-linux-musl --cross-backend=clang --cross-clang=clang++-19 \
        --cross-sysroot="$TOOLCHAINS/sysroot-arm64-musl" -D_LIBCPP_HAS_MUSL_LIBC -stdlib++-isystem "$libcxx" -c shims/libc-math.cu
    same "$(cpu libc-math.o)" AArch64
    lacks <(nm -u libc-math.o) __isinf __isnan __finite __signbit
}

test_glibc_2_41_cospi() {
    local words=(--cross-cuda="$C118" -ccbin g++-11 -Xcompiler --sysroot="$TOOLCHAINS/sysroot-amd64-glibc2.41" -c shims/glibc-c23-math.cu)
    fails_without glibc-c23-math "${words[@]}"
    has out cospi
    ok "$X" "${words[@]}"
}

# The clash is in the headers. The libraries of this sysroot are those of glibc 2.41.
test_glibc_2_43_rsqrt() {
    local root=$TOOLCHAINS/sysroot-amd64-headers2.43
    fails_without glibc-c23-math --cross-sysroot="$root" -c shims/glibc-c23-math.cu
    has out rsqrt
    ok "$X" --cross-sysroot="$root" shims/glibc-c23-math.cu -o app
    same "$("$root/usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2" --library-path "$root/usr/lib/x86_64-linux-gnu" ./app)" right
}

test_glibc_vector_math() {
    local words=(--cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$TOOLCHAINS/sysroot-arm64-glibc2.41" -c shims/glibc-vector-math.cu)
    fails_without glibc-vector-math "${words[@]}"
    has out __Float32x4_t
    ok "$X" "${words[@]}"
}

test_gcc_float16() {
    local words=(--cross-cuda="$C118" -allow-unsupported-compiler -ccbin g++-12 shims/gcc-float16.cu -o app)
    fails_without gcc-float16 "${words[@]}"
    has out _Float16
    ok "$X" "${words[@]}"
    ./app
}

test_libcxx_x86() {
    local words=(--cross-backend=clang -stdlib++-isystem "$libcxx" -c shims/libcxx-x86.cu)
    fails_without libcxx-x86 "${words[@]}"
    ok "$X" "${words[@]}"
}

test_arm_neon_gets_one_error_that_names_the_remedy() {
    local words=(--cross-cuda="$C118" --cross-target=gh200 -c shims/arm-neon.cu)
    fails_without arm-neon "${words[@]}"
    lacks out --cross-backend=clang
    try "$X" "${words[@]}"
    exited 1
    has out --cross-backend=clang
    ok "$X" --cross-backend=clang "${words[@]}"
    same "$(cpu arm-neon.o)" AArch64
}

test_nvcc_dialect() {
    fails_without nvcc-dialect --cross-backend=clang shims/nvcc-dialect.cu -o app
    ok "$X" --cross-backend=clang shims/nvcc-dialect.cu -o app
    same "$(./app)" right
    ok "$X" --cross-backend=clang --cross-cuda="$C118" --cross-clang=clang++-19 -arch=sm_80 -c shims/libcudacxx.cu shims/openmp.cu
}

test_a_rule_adds_its_own_shim() {
    mkdir -p board/mine
    printf '#include_next <stdlib.h>\n#define FROM_SHIM 1\n' >board/mine/stdlib.h
    printf 'name: native\nshims: [mine]\n' >board/rule.yaml
    printf '#include <stdlib.h>\nint value = FROM_SHIM;\n' >uses.cu
    ok "$X" --cross-rules=board/rule.yaml -c uses.cu
    plan -c uses.cu
    lacks commands -isystem
}
