# shellcheck shell=bash disable=SC2016,SC1091
# The cc and c++ of a toolkit directory, and the repairs of paths that they share with nvcc.

# enter OPTION...: writes the directory tk, and reads its env.sh.
enter() {
    ok "$X" --cross-toolkit=tk "$@"
    source tk/env.sh
}

test_a_command_means_what_it_does_to_gcc() {
    enter --cross-cuda="$C118" --cross-target=aarch64-linux-gnu
    local words=(-E -dM '-DTEXT="a, b\n"' -Os -x c -)
    same "$("$CC" "${words[@]}" </dev/null)" "$(aarch64-linux-gnu-gcc-11 "${words[@]}" </dev/null)"
    same "$("$CXX" --version)" "$(aarch64-linux-gnu-g++-11 --version)"
    "$CXX" -O2 plain.c -o ours
    aarch64-linux-gnu-g++-11 -O2 plain.c -o gccs
    cmp ours gccs
    echo 'int gone(void); int go(void) { return gone(); }' >u.c
    echo 'int go(void); int main(void) { return go(); }' >m.c
    "$CC" -shared -fPIC u.c -o libu.so
    try "$CC" m.c -L. -lu -o app
    did_fail
    has out gone
}

test_cuda_is_the_targets_however_it_is_named() {
    enter --cross-cuda="$C126" --cross-target=jetson-orin@debian12
    printf '#include <cuda_runtime.h>\n#include <cuda.h>\nstatic_assert(CUDART_VERSION == 12060, "");\n%s\n' \
        'int main() { return cuInit(0) + cudaFree(nullptr); }' >p.cpp
    ok "$CXX" -I"$C13/include" -isystem "$CUDA_HOME/include" p.cpp -L"$C13/lib64" -Wl,-rpath,"$CUDA_HOME/lib64" \
        -lcuda -lcudart_static -o app
    warned 'shared CUDA runtime'
    has <(readelf -d app) '[libcuda.so.1]' '[libcudart.so.12]'
    lacks <(readelf -d app) PATH
}

test_a_host_file_finds_cccl() {
    enter --cross-target=jetson-thor
    printf '#include <cuda/std/cstdint>\ncuda::std::int32_t one = 1;\n' >h.cpp
    "$CXX" -I"$CUDA_HOME/include" -c h.cpp
    same "$(cpu h.o)" AArch64
}

test_a_link_is_verified() {
    enter --cross-cuda="$C118" --cross-target=gh200@ubuntu20.04
    try "$CC" plain.c -o app
    refused GLIBC_2.34 'was removed'
    test ! -e app
}

# cached CACHE: compiles for two boards, and again once the compiler behind cc has changed.
cached() {
    local board
    echo 'int f(int *p) { return __atomic_fetch_add(p, 1, 0); }' >f.c
    script g++ 'exec aarch64-linux-gnu-g++-11 "$@"'
    script gcc 'exec aarch64-linux-gnu-gcc-11 -O1 "$@"'
    touch -d '1 hour ago' f.c g++ gcc
    for board in aarch64-linux-gnu jetson-orin; do
        ok "$X" --cross-cuda="$C118" --cross-target=$board -ccbin ./g++ --cross-toolkit=$board
        "$1" $board/bin/cc -mcpu=native -c f.c -o $board.o
    done
    lacks <(aarch64-linux-gnu-objdump -d aarch64-linux-gnu.o) $'\tldadd'
    has <(aarch64-linux-gnu-objdump -d jetson-orin.o) $'\tldadd'
    "$1" jetson-orin/bin/cc -mcpu=native -c f.c -o again.o
    cmp again.o jetson-orin.o
    script gcc 'exec aarch64-linux-gnu-gcc-11 -O1 -ffunction-sections "$@"'
    "$1" jetson-orin/bin/cc -mcpu=native -c f.c -o changed.o
    has <(readelf -S changed.o) .text.f
    lacks <("$1" jetson-orin/bin/cc -E f.c) nvcc-cross
}

test_behind_ccache() {
    export CCACHE_DIR=$WORK/ccache
    cached ccache
    has <(ccache --print-stats) $'direct_cache_hit\t1'
}

test_behind_sccache() {
    export SCCACHE_DIR=$WORK/sccache SCCACHE_SERVER_UDS=$WORK/socket SCCACHE_IDLE_TIMEOUT=30
    cached "$TOOLS/sccache"
    has <("$TOOLS/sccache" --stop-server | tr -s ' ') 'Cache hits 1'
}

test_the_boards_paths_and_its_loaders() {
    local lib=root/usr/lib/aarch64-linux-gnu gcc=(aarch64-linux-gnu-gcc-11 -shared -nostdlib -fPIC)
    cp -al "$OLDROOT" root 2>/dev/null || cp -a "$OLDROOT" root
    mkdir -p $lib/tegra root/opt/{vendor,sdk/include} sdk
    echo /opt/vendor >root/etc/ld.so.conf.d/vendor.conf
    echo 'extern "C" int infer();' >root/opt/sdk/include/infer.h
    "${gcc[@]}" -xc - -Wl,-soname,libtegra.so -o $lib/tegra/libtegra.so <<<'int one(void) { return 1; }'
    "${gcc[@]}" -xc - -Wl,-soname,libvendor.so -o root/opt/vendor/libvendor.so <<<'int two(void) { return 2; }'
    "${gcc[@]}" -xc - -Wl,-soname,libnear.so.8 -o sdk/libnear.so.8 <<<'int four(void) { return 4; }'
    "${gcc[@]}" -xc - -xnone $lib/tegra/libtegra.so root/opt/vendor/libvendor.so sdk/libnear.so.8 -o sdk/libinfer.so \
        <<<'int one(void), two(void), four(void); int infer(void) { return one() + two() + four(); }'
    printf '#include <cmath>\n#include <cstdio>\n#include <infer.h>\nint main() { std::printf("ran %%d", infer()); }\n' >m.cpp
    enter --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot=root
    local compiler
    for compiler in "$CXX" "$NVCC"; do
        ok "$compiler" -isystem root/usr/include -I/opt/sdk/include m.cpp -Lsdk -linfer -o app
        has <(qemu-aarch64 -L root -E LD_LIBRARY_PATH=sdk:$lib/tegra:root/opt/vendor ./app) 'ran 7'
        lacks <(readelf -d app) PATH
    done
    echo '#include <yaml.h>' >own.c
    try "$CC" -I/usr/include/eigen3 -I/usr/include -c own.c
    did_fail
    warned 'the sysroot has no /usr/include/eigen3'
}

test_lld_and_mold() {
    enter --cross-cuda="$C118" --cross-target=gh200
    "$CC" plain.c -fuse-ld=mold -o app
    has <(readelf -p .comment app) mold
    ok arm ./app
    "$X" --cross-cuda="$C118" --cross-target=gh200 -Xcompiler -fuse-ld=lld hello.cu -o app
    has <(readelf -p .comment app) LLD
    has <(arm ./app) ran
}

test_clangd_parses_for_the_target() {
    enter --cross-cuda="$C126" --cross-target=jetson-orin --cross-sysroot="$OLDROOT"
    printf '%s\n' '#include <vector>' 'static_assert(__aarch64__ && __GLIBC_MINOR__ == 31 && CUDART_VERSION == 12060 && ONE, "");' \
        '__global__ void k(float *p) { p[threadIdx.x] = sqrtf(*p); }' 'void run() { k<<<1, 1>>>(nullptr); }' >k.cu
    printf '[{"directory": "%s", "file": "k.cu", "command": "%s %s"}]' "$PWD" "$NVCC" \
        '-forward-unknown-to-host-compiler -G -DONE=1 --generate-code=arch=compute_87,code=[sm_87] -gencode arch=compute_80,code=sm_80 -Xcompiler=-fPIC -Xcompiler -Wall,-Wextra --expt-relaxed-constexpr -rdc=true -lineinfo -ccbin g++ -std=c++17 -x cu -c k.cu -o k.o' \
        >compile_commands.json
    try clangd-19 --check=k.cu --check-locations=0
    did_fail
    ln -s tk/.clangd .
    ok clangd-19 --check=k.cu --check-locations=0
}

test_nvcc_cross_may_lie_under_a_path_with_a_blank() {
    ok cmake --install "$BUILD_DIRECTORY" --prefix "$PWD/my tools"
    X="$PWD/my tools/bin/nvcc-cross" enter --cross-cuda="$C118" --cross-target=gh200
    "$CC" plain.c -o app
    ok arm ./app
}
