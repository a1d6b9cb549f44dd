# shellcheck shell=bash
# nvcc-cross as CC.

cc() {
    "$X" --cross-cuda="$C118" --cross-target=gh200 "$@"
}

test_queries_get_the_compilers_answers() {
    local query
    for query in -dumpmachine -dumpversion -print-prog-name=ld -print-search-dirs -print-file-name=libc.so -Wl,--version; do
        same "$(cc "$query" 2>/dev/null)" "$(aarch64-linux-gnu-gcc-11 "$query" 2>/dev/null)"
    done
    ok cc -v
    has out 'Target: aarch64-linux-gnu'
    has <(cc -dM -E - </dev/null) __aarch64__
}

test_a_plain_c_program_gets_no_cudart() {
    ok cc -Wall -std=c11 plain.c -o app
    has <(arm ./app) ran
    lacks <(readelf -Wds app) cuda libstdc++
    echo 'char cos(); int main(void) { return cos(); }' >needs_libm.c
    ok cc -fno-builtin needs_libm.c -o app
    lacks <(readelf -Wds app) cuda
    ok cc -S plain.c
    has plain.s .arch
}

test_cxx_objects_get_the_cxx_library() {
    printf '#include <iostream>\nint main() { std::cout << "ran"; }\n' >stream.cpp
    cc -c stream.cpp
    ok cc stream.o -o app
    same "$(arm ./app)" ran
    lacks <(readelf -Wds app) cuda
}

test_c_that_calls_cuda_gets_the_runtime() {
    printf '#include <cuda_runtime_api.h>\n#include <stdio.h>\n' >calls.h
    printf '#include "calls.h"\nint main(void) { puts(cudaGetErrorName(0)); }\n' >calls.c
    ok cc calls.c -o app
    same "$(arm ./app)" cudaSuccess
    cc -c calls.c
    ar rc libcalls.a calls.o
    ok cc -L. -lcalls -o app
    same "$(arm ./app)" cudaSuccess
}

test_a_cxx_compile_sees_nvccs_macros() {
    printf '#ifndef __NVCC__\n#error\n#endif\n' >macro.cpp
    ok cc -c macro.cpp
    same "$(cpu macro.o)" AArch64
}

test_configure_with_us_as_cc() {
    printf '%s\n' 'AC_INIT([demo], [1])' AC_PROG_CC 'AC_CHECK_SIZEOF([long double])' AC_C_CHAR_UNSIGNED \
        'AC_CHECK_HEADERS([unistd.h no_such.h])' 'AC_SEARCH_LIBS([cos], [m])' 'AC_CHECK_FUNCS([cudaMalloc])' \
        'AC_CONFIG_FILES([Makefile])' AC_OUTPUT >configure.ac
    printf 'app:\n\t@CC@ @CFLAGS@ -Wall -pthread -c plugin.c hello.cu\n\t@CC@ -Wl,-z,now plugin.o hello.o @LIBS@ -o $@\n' >Makefile.in
    autoconf
    ok ./configure --host=aarch64-linux-gnu CC="$X --cross-cuda=$C118 --cross-target=gh200"
    has out 'long double... 16' 'char is unsigned... yes' 'unistd.h... yes' 'no_such.h... no' 'cos... none required' \
        'cudaMalloc... yes' 'supports GNU C... yes'
    ok make
    has <(arm ./app) registered 'ran cudaError'
}
