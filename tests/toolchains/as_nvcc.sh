# shellcheck shell=bash disable=SC2016
# Called as nvcc, a command keeps nvcc's meaning with or without CUDA in it, and a failure loses nothing.

thor() {
    "$X" --cross-target=jetson-thor "$@"
}

test_every_source_sees_nvccs_macros() {
    printf '%s\n' '#if defined __NVCC__ && __CUDACC_VER_MAJOR__ == 13 && __CUDA_ARCH_LIST__ == 800' \
        '#define NAME(n) n##_agrees' '#endif' >macros.h
    local source
    for source in in_cu.cu in_cpp.cpp in_c.c upper.C 'price$1.c'; do
        printf '#include "macros.h"\nint NAME(source);\n' >"$source"
        ok "$X" -arch=sm_80 -Wall -c "$source" -o agrees.o
        has <(nm agrees.o) source_agrees
    done
    ok "$X" -c in_cpp.cpp -E
    has out 'NAME(source)'
}

test_libraries_are_one_group_and_libm_is_implied() {
    echo 'double helper(double); double api(double x) { return helper(x); }' >api.c
    printf '#include <math.h>\ndouble helper(double x) { return sin(x); }\n' >helper.c
    ok "$X" -Xcompiler -fPIC -c api.c helper.c
    ar rc libhelper.a helper.o
    ok "$X" -shared -L. -lhelper api.o -o libapi.so
    has <(nm -D libapi.so) 'T helper'
    echo 'double api(double); int size(void); int main(void) { return (int)api(0) + size() - 100; }' >main.c
    printf '#include <string>\nextern "C" int size() { return std::string(100, 1).size(); }\n' >size.cpp
    ok "$X" main.c size.cpp libhelper.a api.o -o app
    ./app
}

test_the_toolkits_headers_beat_cpath() {
    printf '#include <cuda_runtime_api.h>\n#if CUDART_VERSION != 13000\n#error\n#endif\n' | tee version.cpp >version.C
    CPATH=$C118/include ok "$X" -c version.cpp version.C
}

test_nvccs_options_beat_host_flags() {
    printf '#if !defined __OPTIMIZE__ || V != 1\n#error\n#endif\n' >order.cpp
    ok "$X" -O2 -Xcompiler -O0 -DV=1 -Xcompiler -DV=2 -c order.cpp
}

test_a_macro_has_one_value_in_every_source() {
    echo 'const char *text() { return S; }' >text.cu
    printf '#include <cstring>\nconst char *text();\nint main() { return std::strcmp(text(), S); }\n' >main.cpp
    ok "$X" '-DS="a\\\\n"' -fPIC -c text.cu
    ok "$X" '-DS="a\\\\n"' -fPIC -c main.cpp
    ok "$X" text.o main.o -o app
    ./app
}

test_the_runtime_is_needed_only_by_programs_that_call_it() {
    printf '#include <cuda_runtime_api.h>\nint main(void) { return cudaDeviceReset(); }\n' >calls.c
    local flags
    for flags in -O2 -flto -Wl,--no-as-needed; do
        ok thor "$flags" -c plain.c calls.c
        ok thor "$flags" plain.o -o app
        same "$(cat out)" ''
        lacks <(readelf -d app) cudart
        has <(arm ./app) ran
        ok thor "$flags" calls.o -o app
        has <(readelf -d app) libcudart.so.13
    done
    ok thor calls.c -o app
    has <(readelf -d app) libcudart.so.13
    ok thor -static plain.c -o app
    has <(arm ./app) ran
}

test_what_only_gcc_can_do_still_works() {
    echo '#include "absent.h"' >generated.c
    ok thor -MM -MG generated.c
    has out 'generated.o: generated.c absent.h'
    echo 'int declared(void);' >header.h
    ok thor header.h
    test -s header.h.gch
    echo 'void begin(void) {}' >begin.c
    ok thor -nostdlib -static -e begin begin.c -o app
    same "$(cat out)" ''
    printf '#if __cplusplus <= 202002\n#error\n#endif\n' >new.cpp
    ok thor -std=gnu++23 -c new.cpp
    ok "$X" -c plain.c plugin.c
    ok "$X" --cross-cuda="$C118" -r plain.o plugin.o -o both.o
    has <(nm both.o) 'T main'
}

test_import_libraries_keep_the_static_runtimes_system_libraries() {
    printf '%s\n' '#include <dlfcn.h>' '#include <thread>' '__global__ void k() {}' \
        'int main() { std::thread([] {}).join(); return dlopen("absent", RTLD_NOW) != nullptr; }' >system.cu
    ok "$X" --cross-cuda="$C118HOST" --cross-target=jetson-orin --cross-sysroot="$OLDROOT" system.cu -o app
    has <(readelf -d app) libdl.so.2 libpthread.so.0
}

test_a_librarys_own_undefined_symbols_are_reported() {
    printf '%s\n' 'void gone();' '__global__ void k() {}' 'extern "C" void go() { gone(); k<<<1, 1>>>(); }' >needs.cu
    echo 'void go(void); int main(void) { go(); }' >main.c
    echo 'void gone() {}' >gone.cpp
    ok thor -shared -fPIC needs.cu -o libneeds.so
    ok thor -c main.c gone.cpp
    ok thor --cross-toolkit=kit
    try thor main.o -L. -lneeds -o app
    has out 'undefined reference to `gone()'
    lacks out __cuda
    try kit/bin/c++ main.o -L. -lneeds -o app
    has out 'undefined reference to `gone()'
    lacks out __cuda
    test ! -e app
    ok thor main.o gone.o -L. -lneeds -o app
    ok kit/bin/c++ main.o gone.o -L. -lneeds -o app
}

test_a_library_may_need_cuda_libraries_that_we_have_no_model_of() {
    echo 'int cuInit(void) { return 0; }' >driver.c
    echo 'int cudnnCreate(void) { return 0; }' >cudnn.c
    echo 'libcudnn.so.3 { *; };' >versions
    echo 'int cuInit(void), cudnnCreate(void); int go(void) { return cuInit() + cudnnCreate(); }' >needs.c
    echo 'int go(void); int main(void) { return go(); }' >main.c
    aarch64-linux-gnu-gcc -shared driver.c -Wl,-soname,libcuda.so.1 -o driver
    aarch64-linux-gnu-gcc -shared cudnn.c -Wl,-soname,libcudnn.so.3,--version-script=versions -o cudnn
    aarch64-linux-gnu-gcc -shared -fPIC needs.c ./driver ./cudnn -o libneeds.so
    ok "$X" --cross-cuda="$TOOLCHAINS/wheels-13.0" --cross-target=gh200 main.c -L. -lneeds -o app
    lacks out 'not found'
}

test_a_warning_stays_where_generated_code_can_bear_it() {
    echo 'int undeclared() { return 1; }' >warned.cu
    try "$X" --cross-cuda="$TOOLCHAINS/conda-12" -Xcompiler -Wmissing-declarations,-Werror -c warned.cu
    has out undeclared -Werror=missing-declarations
    ok "$X" -Xcompiler -Wmissing-declarations -c warned.cu
    has out undeclared
    lacks out nvcc-cross
    ok "$X" -Werror -pedantic -Wold-style-cast -Wno-old-style-cast -Wno-pedantic -c lib.cu
    same "$(cat out)" ''
}

test_packed_structs_are_packed_on_both_sides() {
    cat >packed.cu <<'END'
#include <cstdlib>
typedef struct { char c; double d; } pair;
static_assert(sizeof(pair) == SIZE, "");
__global__ void read(pair p, double *o) { *o = p.d; }
END
    ok "$X" -fpack-struct=2 -DSIZE=10 -g -G -c packed.cu
    ok "$X" -fpack-struct -DSIZE=9 -Werror -c packed.cu
    ok "$X" --cross-cuda="$C118" -fpack-struct=8 -DSIZE=16 -c packed.cu
}

test_plain_c_and_cxx_for_i686_keep_libcs_layouts() {
    printf '%s\n' '#define _FILE_OFFSET_BITS 64' '#include <sys/stat.h>' \
        'int main(void) { struct stat s; return stat("five", &s) || s.st_size != 5; }' | tee size.c >size.cpp
    printf 12345 >five
    local i686=("$X" --cross-cuda="$C118" --cross-target=i686-linux-gnu)
    ok "${i686[@]}" -static size.c -o app
    qemu-i386 ./app
    ok "${i686[@]}" -c size.cpp lib.cu
    warned 'alignas(8)'
    ok "${i686[@]}" -static size.o -o app
    qemu-i386 ./app
}

test_a_failure_keeps_what_it_never_wrote() {
    cp lib.cu mine.cu
    echo older | tee linked.o broken.o >app
    echo broken >broken.cu
    local way
    for way in --cross-launcher="$TOOLS/ccache" --cross-backend=clang; do
        rm -f plain.o
        CCACHE_DIR=$WORK/ccache try "$X" "$way" -c -o mine.cu absent.cu
        did_fail
        CCACHE_DIR=$WORK/ccache try "$X" "$way" -c plain.c broken.cu
        did_fail
        cmp lib.cu mine.cu
        test -s plain.o
    done
    try "$X" -dlink absent.o -o linked.o
    did_fail
    try "$X" absent.o -o app
    did_fail
    same "$(cat linked.o app)" $'older\nolder'
}

test_children_stay_in_the_callers_process_group() {
    script noting-g++ 'case "$*" in *start-group*) cut -d" " -f5 /proc/$$/stat >group ;; esac' 'exec g++ "$@"'
    cp plain.c plain.txt
    gcc -c plugin.c
    ok "$X" -ccbin ./noting-g++ -x c plain.txt plugin.o -o app
    same "$(cat group)" "$(cut -d' ' -f5 /proc/$$/stat)"
}

test_a_flag_whose_file_is_not_there_yet_is_never_dropped() {
    try "$X" --cross-backend=clang -fprofile-use=later.profdata -c sign.cu
    has out later.profdata
    lacks out dropping
    printf ':ir\n' | llvm-profdata-22 merge - -o later.profdata
    plan --cross-backend=clang -fprofile-use=later.profdata -c sign.cu
    has commands -fprofile-use=later.profdata
}

test_a_moved_toolkit_directory_does_not_obey_its_successor() {
    ok "$X" --cross-target=gh200 --cross-toolkit=kit
    mv kit moved
    ok thor --cross-toolkit=kit
    try moved/bin/nvcc -c hello.cu
    refused moved --cross-toolkit --cross-target=gh200
    try sh -c '. moved/env.sh'
    refused moved
    try cmake -P moved/toolchain.cmake
    has out 'has moved'
    test ! -e hello.o
}

test_dot_dot_leaves_the_sysroot() {
    mkdir -p sdk/include sdk/tree/include sdk/tree/usr/real sdk/build
    cp -rs "$OLDROOT"/usr/include sdk/tree/usr/
    ln -s /usr/real sdk/tree/link
    echo outside >sdk/include/where.h
    echo inside | tee sdk/tree/include/where.h >sdk/tree/usr/real/where.h
    echo '#include <where.h>' >where.c
    local pair
    for pair in tree/../include:outside tree/usr/../../include:outside tree/../tree/link:inside build/../tree/link:inside; do
        ok "$X" --cross-target=gh200 --cross-sysroot=sdk/tree -I"sdk/${pair%:*}" -E where.c
        same "$(grep -x '[a-z]*side' out)" "${pair#*:}"
    done
}

# pasted ARGUMENT...: runs what --cross-explain prints, and not the command.
pasted() {
    "$X" --cross-explain "$@" >pasted.sh 2>warnings
    same "$(ls "$TMPDIR")" ''
    ok sh -e pasted.sh
}

test_every_kind_of_plan_can_be_pasted() {
    ok "$X" -dc nested.cu
    pasted -dlink nested.o -o linked.o
    g++ nested.o linked.o -L"$C13/lib64" -lcudart_static -o app
    pasted --cross-backend=clang -MD -c sign.cu
    has sign.d 'sign.o : sign.cu'
    seq -f '-I/no/such/directory/for/headers/%g' 3000 >many
    pasted @many -c plain.c
    test -s plain.o
    XDG_CACHE_HOME=/proc/none pasted --cross-cuda="$C118HOST" --cross-target=gh200 $'-DA=\r' hello.cu -o app
    has <(arm ./app) ran
}

test_layouts_are_checked_in_every_debug_build() {
    local words
    for words in '-c lib.cu layouts/flags.cu' 'hello.cu layouts/flags.cu -o app' '-lib layouts/flags.cu -o app'; do
        # shellcheck disable=SC2086
        try thor -G -Xcompiler -g $words
        refused Flags
        test ! -e flags.o
        test ! -e app
    done
    test -s lib.o
}
