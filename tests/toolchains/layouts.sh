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
    refused 'lay out' 'fix: in a type that a kernel takes'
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
        ok "$X" --cross-cuda="$C118" --cross-allow=layout -w $words -c layouts/wide.cu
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

# refuses_flags ARGUMENT...: layouts/flags.cu is refused for ARM, and nothing is left.
refuses_flags() {
    try "$X" --cross-target=gh200 "$@"
    refused 'flags.cu: in the kernel k, Flags' --cross-allow=layout
    same "$(find . "$TMPDIR" -name 'flags.[os]' -o -name app -o -name 'nvcc-cross-*')" ''
}

# Logs the commands that compile with debug information.
logging_compiler() {
    script log-g++ 'case " $* " in *" -g "*) echo "$*" >>debug.log ;; esac' "exec $1 \"\$@\""
}

test_a_plain_compile_is_checked() {
    refuses_flags -O2 -MD -c lib.cu layouts/flags.cu
    test -s lib.o
    has flags.d 'flags.o :'
    refuses_flags hello.cu layouts/flags.cu -o app
    refuses_flags -lib layouts/flags.cu -o app
    echo 'syntax error' >broken.cu
    try "$X" --cross-target=gh200 -c layouts/flags.cu broken.cu
    did_fail
    test ! -e flags.o
    ok "$X" -c layouts/flags.cu
    same "$(cat out)" ''
}

test_no_option_hides_a_difference() {
    refuses_flags -dc -dlto -Xcompiler=-flto,-gsplit-dwarf,-g0 -Xptxas=-O3 -lineinfo -Werror all-warnings layouts/flags.cu
    refuses_flags -keep -c -arch=compute_90 layouts/flags.cu
    lacks flags.ptx .debug_info
    SOURCE_DATE_EPOCH=1 refuses_flags -ccbin clang++-19 -c layouts/flags.cu
}

test_the_oldest_and_newest_toolkits_are_checked() {
    refuses_flags --cross-cuda="$C118" -c layouts/flags.cu
    refuses_flags --cross-cuda="$C135" -c layouts/flags.cu
}

test_a_program_is_checked_before_it_runs() {
    printf '%s\n' '#include <cstdio>' '__global__ void k(long double) {}' 'int main() { std::puts("ran"); }' >run.cu
    try "$X" -w -run run.cu
    refused 'the parameter'
    lacks out ran
    ok "$X" -w -run run.cu --cross-allow=layout
    has out ran
}

test_each_cause_is_seen_in_a_header() {
    mkdir inc
    printf '%s\n' '#include <types.h>' 'template <class T> __global__ void k(T *p) { p->n = 1; }' \
        'template __global__ void k(S *);' >use.cu
    local members
    for members in 'long double x;' 'float v __attribute__((vector_size(32)));' \
        'struct Empty {}; [[no_unique_address]] Empty a, b;'; do
        echo "struct S { $members char n; };" >inc/types.h
        try "$X" -w -std=c++20 -Iinc -c use.cu
        refused 'use.cu: in the kernel k, S (at *p)'
    done
}

test_the_clang_backend_is_checked() {
    echo 'struct S { long double x; int n; };' >types.h
    printf '%s\n' '#include "types.h"' '__global__ void k(S *p) { p->n = 1; }' >use.cu
    try "$X" --cross-backend=clang -c use.cu
    refused 'use.cu: in the kernel k, S (at *p)'
    test ! -e use.o
    ok "$X" --cross-backend=clang --cross-target=gh200 -c layouts/flags.cu
    same "$(cat out)" ''
}

test_a_compiler_cache_hides_no_difference() {
    export CCACHE_DIR=$WORK/ccache SCCACHE_DIR=$WORK/sccache SCCACHE_SERVER_UDS=$WORK/socket SCCACHE_IDLE_TIMEOUT=20
    # The second is a hit.
    refuses_flags --cross-launcher=ccache -c layouts/flags.cu
    refuses_flags --cross-launcher=ccache -c layouts/flags.cu
    local cache
    for cache in ccache "$TOOLS/sccache"; do
        try "$cache" "$X" --cross-target=gh200 -c layouts/flags.cu -o flags.o
        did_fail
        has out 'nvcc-cross: error: ' Flags
        test ! -e flags.o
    done
}

test_what_moves_nothing_is_a_warning() {
    printf '%s\n' 'struct Job { int n; float *data; long double last; };' 'struct Bits { char a : 1; int : 7; };' \
        'struct Padded { Bits bits; int n; };' '__global__ void k(PARAMETERS) {}' >tail.cu
    sed -i 's/{}$/{ use(); }/; 1i #define use() j->data[p.n] = j->n' tail.cu
    ok "$X" --cross-target=gh200 -w '-DPARAMETERS=Job *j\, Padded p' -c tail.cu
    warned 'lay out'
    has out 'Job (at *j)' 'Bits (at p.bits)'
    test -s tail.o
    echo '__global__ void by_value(Bits b, char *c) { *c = b.a; }' >>tail.cu
    try "$X" --cross-target=gh200 -w '-DPARAMETERS=Job *j\, Padded p' -c tail.cu
    refused Bits
}

test_the_refusal_can_be_overridden() {
    printf '%s\n' 'name: lax' 'extends: gh200' 'allow: [layout]' >lax.yaml
    local words
    for words in '--cross-target=gh200 --cross-allow=layout -g -G' '--cross-rules=lax.yaml --cross-target=lax'; do
        # shellcheck disable=SC2086
        ok "$X" $words -c layouts/flags.cu
        warned 'lay out'
        rm flags.o
    done
}

test_libraries_give_no_cause() {
    logging_compiler g++
    printf '%s\n' '#include <Eigen/Core>' '#include <cub/block/block_reduce.cuh>' '#include "layouts/libraries.cu"' \
        '__global__ void scale(Eigen::Vector3f *v) { *v *= 2; }' >real.cu
    ok "$X" -ccbin ./log-g++ -w -I/usr/include/eigen3 -c real.cu
    test ! -e debug.log
    # With cause they are compared, and agree.
    echo 'long double on_the_host;' >>real.cu
    ok "$X" -ccbin ./log-g++ -w -I/usr/include/eigen3 -c real.cu
    same "$(cat out)" ''
    test -s debug.log
}

test_a_source_that_cannot_be_compared_is_kept() {
    printf '%s\n' '#ifdef __CUDACC_DEBUG__' '#error no debug builds' '#endif' | cat - layouts/flags.cu >release.cu
    ok "$X" --cross-target=gh200 -c release.cu
    warned 'cannot tell' release.cu 'no debug builds'
    test -s release.o
}
