# shellcheck shell=bash
# Linking with nothing but the x86 toolkit and a cross compiler.

xavier() {
    "$X" --cross-cuda="$C118HOST" --cross-target=jetson-xavier@debian12 "$@"
}

test_program_runs_against_the_real_runtime() {
    ok xavier hello.cu -lcublas -L"$C118HOST/lib64" -Wl,-rpath,"$C118HOST/lib64" -o app
    warned 'import libraries' libcudart.so.11.0
    lacks out libcublas
    same "$(matching -v '^nvcc-cross: ' out)" ''
    has <(arm ./app) 'ran cudaError'
    has <(readelf -W --dyn-syms app) cudaGetDeviceCount@libcudart.so.11.0
    lacks <(readelf -d app) RPATH RUNPATH
}

test_sbsa_libraries_never_serve_an_older_jetson() {
    ok "$X" --cross-cuda="$C118" --cross-target=jetson-xavier@debian12 hello.cu -o app
    has <(readelf -d app) libcudart.so.11.0
}

test_every_shared_library_of_the_toolkit() {
    local symbol
    for symbol in cuInit cublasCreate_v2 cufftPlan1d curandCreateGenerator cusparseCreate cusolverDnCreate nvrtcVersion; do
        echo "void $symbol(void); void *use_$symbol = $symbol;"
    done >uses.c
    ok "$X" --cross-target=gh200 hello.cu uses.c -lcuda -lcublas -lcufft -lcurand -lcusparse -lcusolver -lnvrtc -o app
    has <(readelf -d app) libcuda.so.1 libcublas.so.13 libcufft.so.12 libcurand.so.10 libcusparse.so.12 \
        libcusolver.so.12 libnvrtc.so.13 libcudart.so.13
    has <(readelf -W --dyn-syms app) cublasCreate_v2@libcublas.so.13
}

test_ppc64le_too() {
    ok "$X" --cross-cuda="$C118HOST" --cross-target=powerpc64le-linux-gnu hello.cu -o app
    has <(ppc -E LD_LIBRARY_PATH="$C118/targets/ppc64le-linux/lib" ./app) 'ran cudaError'
}

test_no_stub_can_be_loaded() {
    ok xavier hello.cu -o app
    local stub
    stub=$(find "$XDG_CACHE_HOME" -name 'libcudart*')
    same "${stub##*/}" libcudart.so
    try qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="${stub%/*}" ./app
    has out 'libcudart.so.11.0: cannot open'
    # Even under the soname, the first call stops the program.
    ln -s "$stub" libcudart.so.11.0
    try qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=. ./app
    exited 127
    has out 'has called cudaGetDeviceCount'
    lacks out 'ran '
}

test_a_program_links_against_a_shared_library_that_uses_cuda() {
    ok xavier -shared -fPIC -Dmain=entry hello.cu -o libhello.so
    echo 'int entry(int, char **); int main() { entry(1, 0); }' >main.cpp
    ok xavier main.cpp -L. -lhello -o app
    has <(arm -E LD_LIBRARY_PATH=".:$C118/targets/sbsa-linux/lib" ./app) ran
}

# As on the board: libnppicc needs libnppc, and libcusolver needs libcublasLt by way of libcublas.
test_a_link_finds_symbols_in_what_a_cuda_library_needs() {
    with_sysroot small
    local way pair
    echo 'int f(void); int main(int c, char **v) { return c > 1 ? f() : 0; }' >main.c
    for pair in nppicc:nppiCFAToRGB_8u_C1C3R:nppGetStreamContext cusolver:cusolverDnCreate:cublasLtCreate; do
        IFS=: read -r LIB OWN OTHER <<<"$pair"
        export LIB
        echo "int $OWN(void), $OTHER(void); int f(void) { return $OWN() + $OTHER(); }" >f.c
        for way in --cross-enter --cross-exec; do
            # shellcheck disable=SC2016 # for that shell
            ok "$X" --cross-target=small --cross-cuda="$C118HOST" "$way" sh -c 'set -e; lib="-L$CUDA_HOME/lib64 -l$LIB"
                cc -shared -fPIC f.c $lib -o libf.so; cc main.c ./libf.so $lib -o app; nvcc main.c ./libf.so $lib -o app'
            lacks out 'not found'
            lacks <(readelf -d libf.so app) libnppc. libcublas
        done
        ok xavier main.c ./libf.so "-l$LIB" -o app
        ok xavier main.c ./libf.so -o app
        ok "$X" --cross-target=small --cross-cuda="$C118HOST" --cross-run ./app
    done
    # The program itself must still name what it uses.
    try xavier main.c f.c -lcusolver -o app
    did_fail
    has out 'DSO missing from command line'
}

test_what_imports_cannot_do_is_refused() {
    local words
    for words in -static '-cudart static' -lcudart_static -lcublas_static '-Wl,-Bstatic -lcublas'; do
        # shellcheck disable=SC2086
        try xavier hello.cu $words -o app
        refused static cuda-cross-aarch64-11-8
    done
    try xavier -rdc=true nested.cu -o app
    refused 'dynamic parallelism' libcudadevrt cuda-cross-aarch64-11-8
    test ! -e app
    ok xavier -rdc=true lib.cu use.cu -lcudadevrt -o app
    has <(arm ./app) ran
}
