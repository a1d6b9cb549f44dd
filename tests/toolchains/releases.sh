# shellcheck shell=bash
# Each tested CUDA release, and projects that were written for another release, compiler or CPU.

# links_of_every_kind OPTION...: a program, an archive, a shared library, a device link and link-time optimisation.
links_of_every_kind() {
    local file
    ok "$X" "$@" -dlto -rdc=true -c lib.cu use.cu
    ok "$X" "$@" -dlto lib.o use.o -o program
    ok "$X" "$@" -lib lib.o -o liblib.a
    ok "$X" "$@" -dlto -dlink use.o -L. -llib -o linked.o
    ok "$X" "$@" -nodlink use.o linked.o -L. -llib -o in-steps
    ok "$X" "$@" -shared -rdc=true lib.cu -o libshared.so
    for file in program in-steps libshared.so; do
        same "$(cpu "$file") $(gpus "$file")" "AArch64 $GPU"
    done
    lacks <(readelf -d libshared.so) TEXTREL
}

# through_a_toolkit_directory TOOLKIT OPTION...
through_a_toolkit_directory() {
    local tool
    ok "$X" --cross-cuda="$1" "${@:2}" --cross-toolkit=tk
    for tool in "$1"/bin/*; do
        [[ $tool == *.profile ]] || test -e "tk/bin/${tool##*/}"
    done
    ok tk/bin/nvcc -dlto lib.o use.o -o from-directory
    same "$(cpu from-directory) $(gpus from-directory)" "AArch64 $GPU"
}

test_cuda_12_6() {
    local GPU=sm_87
    links_of_every_kind --cross-cuda="$C126" --cross-target=jetson-orin
    through_a_toolkit_directory "$C126" --cross-target=jetson-orin
}

test_cuda_13_2() {
    local GPU=sm_110 options=(--cross-cuda-libs="$ARM132" --cross-target=jetson-thor)
    links_of_every_kind --cross-cuda="$C132" "${options[@]}"
    has <(arm ./program) ran
    through_a_toolkit_directory "$C132" "${options[@]}"
}

test_cuda_13_5() {
    local GPU=sm_87 options=(--cross-cuda-libs="$ARM135" --cross-target=jetson-orin)
    links_of_every_kind --cross-cuda="$C135" "${options[@]}"
    has <(arm ./in-steps) ran
    through_a_toolkit_directory "$C135" "${options[@]}"
    ok tk/bin/nvcc -std=c++20 -enable-tile -c releases/tile.cu
    same "$(cpu tile.o)" AArch64
    ok "$X" --cross-target=jetson-orin --cross-check tile.o
}

test_concatenated_fatbins_keep_their_architectures() {
    local all=(-gencode 'arch=compute_90,code=[sm_90,sm_100,sm_110]')
    export CUDA_HOME=$C135
    ok "$X" "${all[@]}" --concat -dc lib.cu
    ok "$X" "${all[@]}" -dlink -fatbin lib.o -o named.fatbin
    lacks out nvcc-cross:
    ok "$X" -dlink -fatbin lib.o -o found.fatbin
    same "$(gpus named.fatbin), $(gpus found.fatbin)" 'sm_90 sm_100 sm_110, sm_90 sm_100 sm_110'
    try "$X" -arch=sm_80 -dlink lib.o
    refused 'no code for sm_80' sm_110
}

test_tile_phase_under_a_launcher() {
    CCACHE_DIR=$PWD/ccache ok "$X" --cross-cuda="$C135" --cross-launcher=ccache -arch=sm_90 -std=c++20 -enable-tile \
        -tilebc releases/tile.cu -o tile.tilebc
    test -s tile.tilebc
}

# CUDA 13.0 behind an nvcc that has another name for -ptx.
test_unknown_phase_is_no_link() {
    mkdir -p next/bin
    ln -s "$C13"/{include,lib64,nvvm,targets} next/
    ln -s "$C13"/bin/* next/bin/
    rm next/bin/nvcc
    # shellcheck disable=SC2016
    script next/bin/nvcc '[ "$1" != --help ] || echo "--novel-ir (-novel-ir)"' \
        'for word; do shift; [ "$word" != -novel-ir ] || word=-ptx; set -- "$@" "$word"; done' "exec '$C13/bin/nvcc' \"\$@\""
    CCACHE_DIR=$PWD/ccache ok "$X" --cross-cuda=next --cross-launcher=ccache -novel-ir hello.cu -o hello.ir
    has hello.ir .entry
}

test_flags_that_nvcc_took_from_gcc() {
    export CUDA_HOME=$C135
    echo 'void narrow(int *p, long long x) { *p = x; }' | tee narrow.cpp | sed 's/^/__global__ /' >narrow.cu
    try "$X" -Werror=conversion -ptx narrow.cu
    did_fail
    has out 'narrow.cu(1): error'
    try "$X" -Werror=conversion -c narrow.cpp
    did_fail
    has out narrow.cpp:1:
    printf '%s\n' '#include <string>' 'std::string name() { return "a"; }' >name.cpp
    ok "$X" -ccbin clang++-19 -stdlib=libc++ -c name.cpp
    has <(nm name.o) St3__1
}

test_newer_options_on_an_older_toolkit() {
    ok "$X" --cross-cuda="$C118" -forward-unknown-to-host-compiler -arch=sm_80 -fatbin hello.cu -compress-mode=size \
        --split-compile=2 -Ofc=min -concat -jobserver -brief-diag=true -utf-8 -simt-only \
        -static-global-template-stub=false -device-entity-has-hidden-visibility=false
    same "$(gpus hello.fatbin)" sm_80
    ok "$X" --cross-cuda="$C118" -rdc=true hello.cu -Xfatbin -compress-mode=size -Xptxas -v,--split-compile=2 \
        -Xnvlink --split-compile=2 -fdevice-time-trace=trace
    has out 'ptxas info'
    echo 'int narrow(long x) { return x; }' >narrow.cpp
    try "$X" -Werror reorder,conversion -c narrow.cpp
    did_fail
    has out narrow.cpp:1:
    try "$X" --cross-cuda="$C118" -std=c++20 -c hello.cu
    did_fail
    warned 'CUDA 11.8 lists no c++20' --cross-cuda
    # CUDA 12.6 takes this one, although its help leaves it out.
    plan --cross-cuda="$C126" -compress-mode=size -c hello.cu
    has commands -compress-mode=size
    try "$X" --cross-cuda="$C118" -device-stack-protector=true -c hello.cu
    refused 'CUDA 11.8 has no -device-stack-protector=true'
}

test_nvtx_left_the_toolkit() {
    echo '#include <nvToolsExt.h>' >marks.h
    printf '%s\n' '#include "marks.h"' '#include <cstdio>' \
        'int main() { nvtxRangePushA("a"); nvtxRangePop(); std::puts("ran"); }' >marks.cu
    ok "$X" marks.cu -lnvToolsExt -o app
    same "$(./app)" ran
    # The linker would leave the calls of an older header undefined in a shared library.
    echo 'int nvtxRangePop(void); int old(void) { return nvtxRangePop(); }' >old.c
    echo 'int old(void); int user(void) { return old(); }' >user.c
    try "$X" -shared old.c -lnvToolsExt -o libold.so
    refused nvtxRangePop 'NVTX 3'
    ok "$X" -lib -Xcompiler -fPIC old.c -o libold.a
    try "$X" -shared user.c libold.a -lnvToolsExt -o libuser.so
    refused 'libold.a(' nvtxRangePop
    ok "$X" -shared plugin.c libold.a -lnvToolsExt -o libplugin.so
}

test_nppi_was_split_and_culibos_is_needless() {
    printf '%s\n' '#include <nppi.h>' 'int main(int c, char **) { return c > 9 && nppiSet_8u_C1R(0, 0, 0, {1, 1}); }' >image.cpp
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 image.cpp -lnppi -lnppc -o app
    has <(readelf -d app) libnppidei.so
    ok "$X" --cross-cuda="$C118HOST" --cross-target=jetson-orin --cross-sysroot="$OLDROOT" hello.cu -lcublas -lculibos \
        -lcudart -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
}

test_hidden_kernels_are_named_with_their_option() {
    local visible=(-device-entity-has-hidden-visibility=false -cudart shared)
    printf '%s\n' '__global__ void set(int *p) { *p = 1; }' 'template <class T> __global__ void fill(T *p) { *p = 1; }' \
        'template __global__ void fill(int *);' >set.cu
    printf '%s\n' '__global__ void set(int *);' 'int main(int c, char **) { if (c > 9) set<<<1, 1>>>(nullptr); }' >call.cu
    printf '%s\n' 'template <class T> void fill(T *);' 'int main(int c, char **) { if (c > 9) fill<int>(nullptr); }' >call.cpp
    ok "$X" -Xcompiler -fPIC -c set.cu
    ok "$X" -shared -s set.o -o libset.so
    try "$X" call.cu -L. -lset -o app
    did_fail
    warned 'set is a kernel' libset.so -device-entity-has-hidden-visibility=false
    ok "$X" -c call.cpp
    try "$X" call.o set.o -o app
    did_fail
    warned 'fill is a kernel' set.o -static-global-template-stub=false
    ok "$X" -lib call.cu -o libcall.a
    try "$X" -L. -lcall -lset -o app
    did_fail
    warned 'set is a kernel of ./libset.so'

    ok "$X" "${visible[@]}" -shared set.cu -o libset.so
    ok "$X" "${visible[@]}" call.cu -L. -lset -o app
    lacks out nvcc-cross:
    LD_LIBRARY_PATH=.:$C13/lib64 ./app
}

test_thor_under_its_old_name() {
    ok "$X" --cross-target=jetson-thor -gencode arch=compute_101a,code=sm_101a -fatbin hello.cu
    same "$(gpus hello.fatbin)" sm_110a
}

test_flags_of_32_bit_arm_and_a_shared_library() {
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 -shared hello.cu -o libhello.so \
        -Xcompiler -mfpu=neon,-mfloat-abi=hard,-marm,-march=armv7-a,-mtune=cortex-a15
    warned '-mfpu=neon -mfloat-abi=hard -marm -march=armv7-a -mtune=cortex-a15' '32-bit ARM'
    same "$(cpu libhello.so)" AArch64
    lacks <(readelf -d libhello.so) TEXTREL
}

test_flag_that_the_older_compiler_lacks() {
    try "$X" --cross-cuda="$C118" --cross-target=jetson-orin -ccbin aarch64-linux-gnu-g++-12 \
        -Xcompiler -ftrivial-auto-var-init=zero -c hello.cu
    refused -ftrivial-auto-var-init=zero g++-11 g++-12
    try "$X" --cross-cuda="$C118" --cross-target=jetson-orin -c hello.cu \
        -Xcompiler -Werror=use-after-free,-Wno-error=bidi-chars,-Oz
    refused '-Werror=use-after-free -Wno-error=bidi-chars -Oz' g++-11
}

test_coverage_in_one_step() {
    mkdir bin
    ok "$X" -Xcompiler --coverage hello.cu -o bin/app
    lacks <(strings bin/app | matching '\.gcda') tmpxft
    ok bin/app
    same "$(echo bin/*)" 'bin/app bin/app-hello.gcda bin/app-hello.gcno'
    ok gcov --no-output bin/app-hello.gcda
    has out "File 'hello.cu'"
}

test_split_debug_information_in_one_step() {
    ok "$X" -g -Xcompiler -gsplit-dwarf hello.cu -o app
    same "$(strings app | grep -oE '[^/]*\.dwo$' | sort -u)" app-hello.dwo
}
