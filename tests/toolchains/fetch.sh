# shellcheck shell=bash
# --cross-fetch with the real packages, which are downloaded once for all tests and runs. CUDA_HOME is CUDA 13.0.

orin=--cross-target=jetson-orin@jp6.2
thor=--cross-target=jetson-thor@jp7.2

dynamic() {
    readelf -d "$1" | sed -n 's/.*(\(NEEDED\|RPATH\|RUNPATH\)).*\[\(.*\)\]/\2/p'
}

# fetch TARGET [PARTS]: what this machine lacks for it, and those.
fetch() {
    shared_fetch "$1" --cross-fetch="toolkit,${2:-}"
    ok "$X" "$1" --cross-fetch${2:+="$2"}
}

test_a_build_never_downloads() {
    try "$X" "$orin" -c hello.cu
    refused "nvcc-cross $orin --cross-fetch"
    try "$X" "$orin" --cross-doctor
    has out "nvcc-cross $orin --cross-fetch"
    test ! -e "$XDG_DATA_HOME"
}

test_jetpack_6() {
    shared_fetch "$orin" --cross-fetch=toolkit,libc
    ok "$X" "$orin" --cross-fetch
    ok "$X" "$orin" hello.cu -o app
    lacks out nvlink
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    dynamic app | grep -qx libcudart.so.12
    lacks <(dynamic app) /
}

test_jetpack_7_2_with_the_real_runtime() {
    fetch "$thor"
    ok "$X" "$thor" -rdc=true nested.cu -o app
    same "$(gpus app)" sm_110
    has <(arm ./app) ran
    lacks <(dynamic app) / libcudart
}

test_a_library_by_name() {
    printf '#include <cublas_v2.h>\nint main() { cublasHandle_t h; return cublasCreate(&h); }\n' >b.cu
    fetch "$orin" cublas
    ok "$X" "$orin" b.cu -lcublas -o app
    same "$(cpu app)" AArch64
    dynamic app | grep -qx libcublas.so.12
    try "$X" "$orin" b.cu -lcublas -lcufft -o app
    refused "nvcc-cross $orin --cross-fetch=cufft"

    ok "$X" "$orin" --cross-toolkit=kit
    ok kit/bin/nvcc b.cu -lcublas -o through-kit
    dynamic through-kit | grep -qx libcublas.so.12
    test -e kit/include/cublas_v2.h
}

test_nccl_and_cudnn_under_cross_exec() {
    echo '{system: server, extends: ubuntu24.04, cuda: 12.6}' >server.yaml
    local server=(--cross-rules=server.yaml --cross-target=gh200@server) compiler
    shared_fetch "${server[@]}" --cross-fetch=toolkit,nccl,cudnn
    printf '#include <%s.h>\n' cudnn nccl | tee n.cu >n.cpp
    echo 'int main() { int v; return ncclGetVersion(&v) + cudnnGetVersion(); }' | tee -a n.cu >>n.cpp
    for compiler in 'nvcc n.cu' "c++ n.cpp -I\$CUDA_HOME/include"; do
        ok "$X" "${server[@]}" --cross-fetch=nccl,cudnn --cross-exec sh -c "$compiler -lnccl -lcudnn -o app"
        has <(dynamic app) libnccl.so.2 libcudnn.so.9
        rm app
    done
}

test_the_clang_backend_has_a_cxx_library() {
    fetch "$orin" libc
    ok "$X" "$orin" --cross-backend=clang hello.cu -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    ok "$X" "$orin" --cross-backend=clang --cross-exec nvcc hello.cu -o app
    ok "$X" "$orin" --cross-check app
}

# The fetched glibc is 2.34. JetPack 6 has 2.35, which gave hypot a new version, and not the 2.36 of arc4random.
test_a_library_that_needs_the_boards_newer_libc() {
    fetch "$orin" libc
    printf '#include <math.h>\ndouble len(double a, double b) { return hypot(a, b); }\n' >right.c
    printf '#include <stdlib.h>\ndouble len(double a, double b) { return arc4random(); }\n' >wrong.c
    echo 'double len(double, double); int main(void) { return len(3, 4) != 5; }' >main.c
    aarch64-linux-gnu-gcc -shared -fPIC right.c -lm -o libright.so
    aarch64-linux-gnu-gcc -shared -fPIC wrong.c -o libwrong.so
    has <(readelf -V libright.so) GLIBC_2.35
    local way
    for way in '' '--cross-exec cc' '--cross-exec nvcc'; do
        # shellcheck disable=SC2086 # several words
        ok "$X" "$orin" $way main.c -L. -lright -Wl,-rpath,"$PWD" -o app
        arm ./app
    done
    try "$X" "$orin" --cross-exec cc main.c -L. -lwrong -o app
    did_fail
    has out arc4random@GLIBC_2.36
}

test_a_failed_compile_names_the_fetch_of_its_headers() {
    printf '#ifdef ON\n#include <nvToolsExt.h>\n#include <cuda_profiler_api.h>\n#endif\nint main() {}\n' | tee p.cpp >p.cu
    fetch "$orin"
    ok "$X" "$orin" -c p.cu
    same "$(cat out)" ''
    try "$X" "$orin" -DON -c p.cu
    did_fail
    has out "nvcc-cross $orin --cross-fetch=nvtx,profiler"
    try "$X" "$orin" --cross-exec c++ -DON -c p.cpp
    did_fail
    has out "nvcc-cross $orin --cross-fetch=nvtx,profiler"

    fetch "$orin" nvtx,profiler
    sed -i 's/{}/{ nvtxRangePushA("a"); return cudaProfilerStart(); }/' p.cu
    ok "$X" "$orin" -DON p.cu -lnvToolsExt -o app
    dynamic app | grep -qx libnvToolsExt.so.1
    fetch "$thor" nvtx,profiler
    ok "$X" "$thor" -DON p.cu -lnvToolsExt -o app
    lacks <(dynamic app) nvToolsExt
}

# Debian 12's libstdc++ and libgcc_s want glibc 2.36 and 2.35, and the fetched one is 2.34.
test_a_compiler_with_a_newer_libc_than_the_board() {
    fetch "$orin" libc
    ok "$X" "$orin" --cross-toolkit=kit
    rm -r "$XDG_CACHE_HOME"
    lacks <(grep -r '' kit -a; find kit -type l -printf '%l\n') "$XDG_CACHE_HOME"
    local compiler
    for compiler in "$X $orin -Xcompiler" kit/bin/c++; do
        # shellcheck disable=SC2086 # several words
        ok $compiler -fopenmp uses_runtimes.cpp -o app
        has <(arm ./app) 'once 42 caught'
        ok "$X" "$orin" --cross-check app
        lacks <(dynamic app) /
    done

    # The linker still checks the user's own libraries.
    echo 'int absent(void); int lacking(void) { return absent(); }' >lacking.c
    echo 'int lacking(void); int main(void) { return lacking(); }' >main.c
    ok "$X" "$orin" -shared -Xcompiler -fPIC lacking.c -o liblacking.so
    try "$X" "$orin" main.c -L. -llacking -o app
    exited 1
    has out "undefined reference to \`absent'"
}

# conda's gcc does not know Debian's multiarch folders.
test_a_fetched_compiler_is_probed_once_for_a_debian_sysroot() {
    fetch "$thor" compiler
    local compiler build
    compiler=$(echo "$XDG_DATA_HOME"/nvcc-cross/fetched/parts/compiler-*/bin/aarch64-conda-linux-gnu-g++)
    build=("$X" --cross-target=gh200 -ccbin "$compiler" --cross-sysroot="$OLDROOT" -c plain.c)
    ok "${build[@]}"
    ok strace -f -qq -e trace=execve -o started "${build[@]}" --cross-explain
    has out "$OLDROOT/usr/include/aarch64-linux-gnu"
    lacks started cc1
}

test_a_fetched_compiler_leaves_no_run_path() {
    fetch "$thor" compiler
    has <("$X" "$thor" --cross-explain -c hello.cu) aarch64-conda-linux-gnu-g++
    has <("$X" "$thor" --cross-explain -c hello.cu -ccbin aarch64-linux-gnu-g++-11) aarch64-linux-gnu-g++-11
    ok "$X" "$thor" hello.cu -o app
    ok "$X" "$thor" -shared -Xcompiler -fPIC plain.c -o libplain.so
    ok "$X" "$thor" --cross-toolkit=kit
    rm -r "$XDG_CACHE_HOME"
    ok cmake -S "$TESTS/../examples/cmake" -B build --toolchain "$PWD/kit/toolchain.cmake"
    ok cmake --build build
    ok ctest --test-dir build --no-tests=error
    ok kit/bin/c++ -fopenmp uses_runtimes.cpp -o plain
    lacks <(dynamic app; dynamic libplain.so; dynamic build/squares; dynamic plain) /
}
