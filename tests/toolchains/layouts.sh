# shellcheck shell=bash
# A type that host and device code lay out differently is named, and no other type is.

INSPECT=$BUILD_DIRECTORY/libexec/nvcc-cross/inspect

compile_and_check() {
    "$X" -w -g -G --extended-lambda -c "$@" -o checked.o
}

# agrees KERNELS ARGUMENT...: nothing differs, and that many kernels were really compared.
agrees() {
    ok compile_and_check "${@:2}"
    same "$("$INSPECT" layouts --count checked.o)" "checked.o: compared $1 of $1 kernels"
}

# differs COUNT ARGUMENT...: that many types are named.
differs() {
    try compile_and_check "${@:2}"
    refused 'lay out' 'No compiler flag mends this'
    test ! -e checked.o
    same "$(grep -c 'in the kernel' out)" "$1" || complain "$(cat out)"
}

# cannot_tell FILE
cannot_tell() {
    ok "$INSPECT" layouts --count "$1"
    has out "$1: compared 0 of"
}

finds_all_that_is_chosen() {
    differs 13 "$@" layouts/chosen.cu
    refused 'by_value, Retyped (at a) has the member x as double (8 bytes) on the host and float (4 bytes) on the device' \
        'Reinterpreted (at b) has the member x as int (4 bytes) on the host and float (4 bytes)' \
        'Longer (at c) has the member cells as int[2] (8 bytes) on the host and int[3] (12 bytes)' \
        'InPadding (at d) has the member extra nowhere on the host and at offset 12' \
        'Swapped (at e) has the member a at offset 0 on the host and at offset 4' \
        'Narrower (at f) has the member a in bits 0 to 2 on the host and in bits 0 to 3' \
        'local, Buffer (at buffer) has the member data as a pointer' \
        'unnamed, Setting (at setting) has the member mode as Mode (4 bytes) on the host and' \
        'plain_c, Either (at either)' 'generic, Base (at value)' 'deep, Leaf (at root->branch->leaves[0])' \
        'apply, Captured (at f.captured)' 'apply, Wrapped (at f.f.wrapped)'
}

test_unnamed_bit_field() {
    differs 1 --cross-target=jetson-thor layouts/flags.cu
    refused 'in the kernel k, Flags (at p->f) takes 4 bytes on the host and 1 byte on the device (sm_110)'
    agrees 1 layouts/flags.cu
}

test_long_double_and_vector() {
    differs 2 layouts/wide.cu
    refused 'Precise (at *p) has the member x as long double (16 bytes) on the host and double (8 bytes)' \
        'Lanes (at *p) has the member v as float[8] (32 bytes) on the host and float[1] (4 bytes)'
}

test_cuda_13() {
    agrees 9 layouts/right.cu
    finds_all_that_is_chosen -O2 -dc
}

test_cuda_12_with_old_and_compressed_dwarf() {
    finds_all_that_is_chosen --cross-cuda="$TOOLCHAINS/conda-12" -Xcompiler=-gdwarf-2,-gz
}

test_cuda_11() {
    agrees 9 --cross-cuda="$C118" --cross-target=powerpc64le-linux-gnu -dc layouts/right.cu
    finds_all_that_is_chosen --cross-cuda="$C118" --cross-target=aarch64-linux-gnu -dc
}

test_clang_as_host_compiler() {
    agrees 9 -ccbin clang++-19 -O2 layouts/right.cu
    # Otherwise clang only declares a type that host code only points to.
    finds_all_that_is_chosen -ccbin clang++-19 -Xcompiler=-fstandalone-debug
}

test_clang_backend() {
    agrees 9 --cross-backend=clang -dc layouts/right.cu
    finds_all_that_is_chosen --cross-backend=clang --cross-cuda="$C118" --cross-target=i686-linux-gnu
    agrees 1 --cross-backend=clang --cross-cuda="$C118" --cross-target=arm-linux-gnueabihf layouts/flags.cu
}

test_library_types() {
    agrees 2 --cross-cuda="$C118" --cross-target=gh200 layouts/libraries.cu # the other is CUB's
}

test_every_gpu_is_compared() {
    printf '%s\n' 'struct S { int a;' '#if __CUDA_ARCH__ >= 900' 'int b;' '#endif' '};' \
        '__global__ void k(S *s) { s->a = 1; }' >newer.cu
    differs 1 -gencode arch=compute_90,code=sm_90 -gencode arch=compute_80,code=sm_80 -no-compress newer.cu
    refused 'S (at *s) has the member b nowhere on the host' '(sm_90)'
}

test_parameter_that_the_device_does_not_describe() {
    printf '%s\n' 'struct Unused { int a; };' 'struct S { long double x; int n; };' \
        '__global__ void k(const __grid_constant__ Unused u, S *s, char c) { s->n = c; }' >constant.cu
    differs 1 constant.cu
    refused 'S (at *s)'
}

test_what_cannot_be_read_is_no_difference() {
    local words
    for words in '-G' '-g -lineinfo' '-g -G -arch=compute_80' '-g -G -Xcompiler=-gsplit-dwarf' \
        '-g -G -Xcompiler=-fdebug-types-section'; do
        # shellcheck disable=SC2086
        ok "$X" --cross-cuda="$C118" -w $words -c layouts/wide.cu
        cannot_tell wide.o
    done
    head -c 3000 wide.o >cut.o
    cannot_tell cut.o
    cannot_tell layouts/wide.cu
}

test_bad_arguments() {
    try "$INSPECT" layouts
    refused 'usage: inspect layouts'
    try "$INSPECT" layouts absent.o
    refused 'cannot read the object absent.o'
}
