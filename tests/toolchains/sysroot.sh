# shellcheck shell=bash
# Building against a tree copied from a board.

cross() {
    "$X" --cross-cuda="$C118" --cross-target=aarch64-linux-gnu "$@"
}

on_board() {
    qemu-aarch64 -L "$OLDROOT" -E LD_LIBRARY_PATH="$OLDROOT/lib/aarch64-linux-gnu:$OLDROOT/usr/lib/aarch64-linux-gnu" "$@"
}

# A copy that a test can add to.
own_root() {
    cp -a "$OLDROOT" root
}

write_versions_program() {
    cat >versions.cu <<'END'
#include <cmath>
#include <iostream>
#include <stdexcept>
#include <thread>
int main() {
    std::thread([] {
        try { throw std::runtime_error("caught"); } catch (std::exception &e) { std::cout << e.what(); }
    }).join();
    std::cout << " glibc 2." << __GLIBC_MINOR__ << " libstdc++ " << _GLIBCXX_RELEASE << '\n';
}
END
}

test_headers_and_libraries_are_the_boards() {
    write_versions_program
    touch stamp
    local words
    for words in --cross-sysroot="$OLDROOT" --sysroot="$OLDROOT" "--cross-sysroot=$OLDROOT --cross-backend=clang"; do
        # shellcheck disable=SC2086
        ok cross $words -arch=sm_80 versions.cu plugin.c -o app
        same "$(cat out)" ''
        same "$(readelf -V app | matching -E 'GLIBC_2\.3[2-9]|GLIBCXX_3.4.(29|3.)')" ''
        same "$(on_board ./app | xargs)" 'registered caught glibc 2.31 libstdc++ 10'
    done
    same "$(find "$OLDROOT/" -cnewer stamp)" ''
}

test_plain_c_uses_it_too() {
    printf '#include <stdatomic.h>\n#include <stdio.h>\natomic_int n;\nint main(void) { printf("%%d", __GLIBC_MINOR__); }\n' >minor.c
    ok cross --cross-sysroot="$OLDROOT" minor.c -ldl -lm -o app
    same "$(on_board ./app)" 31
}

test_its_cuda_is_used_through_absolute_symlinks() {
    own_root
    mkdir -p root/usr/local/cuda-11.8/targets/aarch64-linux root/etc/alternatives
    cp -a "$C118"/targets/sbsa-linux/lib root/usr/local/cuda-11.8/targets/aarch64-linux/
    ln -s /usr/local/cuda-11.8 root/etc/alternatives/cuda
    ln -s /etc/alternatives/cuda root/usr/local/cuda
    ok "$X" --cross-cuda="$C118HOST" --cross-target=jetson-xavier --cross-sysroot=root hello.cu \
        -Wl,--trace,-rpath,"$PWD/root/opt/lib" -o app
    has out root/usr/local/cuda-11.8/targets/aarch64-linux/lib/libcudart_static.a
    lacks out warning
    has <(readelf -d app) 'runpath: [/opt/lib]'
    has <(on_board ./app) ran
    try "$X" --cross-target=jetson-thor --cross-sysroot=root hello.cu -o app
    refused 'CUDA 11.8' 13.0
}

test_a_board_without_a_compiler_lends_its_libstdcxx() {
    own_root
    rm -r root/usr/lib/gcc root/usr/include/c++
    printf '#include <string>\nint main(int, char **v) { return std::string(v[0]).empty(); }\n' >text.cu
    ok cross --cross-sysroot=root text.cu -Wl,--trace -o app
    lacks <(grep -F libstdc++ out) /usr/lib/gcc-cross
    on_board ./app
}

test_a_driver_that_is_too_old_is_refused() {
    own_root
    touch root/usr/lib/aarch64-linux-gnu/libcuda.so.535.104.05
    try "$X" --cross-target=gh200 --cross-sysroot=root hello.cu -o app
    refused libcuda.so.535 12.2 13.0
    rm root/usr/lib/aarch64-linux-gnu/libcuda.so.*
    mkdir -p root/etc
    echo '# R32 (release), REVISION: 7.1, GCID: 1, BOARD: t186ref' >root/etc/nv_tegra_release
    try "$X" --cross-cuda="$C118" --cross-target=jetson-xavier --cross-sysroot=root -c hello.cu
    refused nv_tegra_release 10.2 11.8
    mkdir -p root/usr/local/cuda-11.8/compat
    touch root/usr/local/cuda-11.8/compat/libcuda.so.1.1
    plan --cross-cuda="$C118" --cross-target=jetson-xavier --cross-sysroot=root -c hello.cu
}

test_unusable_trees_are_refused() {
    try cross --cross-sysroot="$TOOLCHAINS/sysroot-amd64-glibc2.41" -c hello.cu
    refused x86_64 aarch64
    try cross --cross-sysroot="$TOOLCHAINS/sysroot-arm64-musl" -c hello.cu
    refused musl aarch64-linux-musl
    try cross --cross-sysroot=absent -c hello.cu
    refused absent 'no directory'
    own_root
    rm -r root/usr/include
    try cross --cross-sysroot=root -c hello.cu
    refused libc6-dev
}

test_without_one_a_link_for_an_older_board_is_refused() {
    try "$X" --cross-cuda="$C118" --cross-target=jetson-xavier plain.c -o app
    refused GLIBC_2.34 GLIBC_2.31 --cross-sysroot
    ok "$X" --cross-cuda="$C118" --cross-target=jetson-xavier -c plain.c
    lacks out warning
}

test_paths_into_it_are_followed_as_on_the_board() {
    own_root
    mkdir -p root/etc/alternatives root/opt/v8
    echo '#define DEEP 8' >root/opt/v8/deep.h
    ln -s /opt/v8/deep.h root/etc/alternatives/deep.h
    ln -s /etc/alternatives/deep.h root/usr/include/deep.h
    ln -s /opt/v8 root/opt/current
    printf '#include <dlfcn.h>\n#include <deep.h>\nint main(void) { return !dlopen(0, RTLD_NOW) + DEEP - 8; }\n' >deep.c
    local libraries=root/usr/lib/aarch64-linux-gnu
    ok cross --cross-sysroot=root -I/usr/include deep.c -L/usr/aarch64-linux-gnu/lib -L"$libraries" -ldl "$libraries/librt.so" -o app
    warned /usr/aarch64-linux-gnu/lib libc
    has <(readelf -d app) libdl.so.2
    on_board ./app
    plan --cross-target=gh200 --cross-sysroot=root -Iroot/opt/current -c deep.c
    has commands root/opt/v8
}

test_this_machines_headers_do_not_come_in_through_variables() {
    echo '#include <signature_of_eigen3_matrix_library>' | tee e.cpp >e.c
    test -e /usr/include/eigen3/signature_of_eigen3_matrix_library
    own_root
    local way
    for way in 'CPATH e.cpp' 'CPLUS_INCLUDE_PATH e.cpp' 'C_INCLUDE_PATH e.c' 'CPATH --cross-exec c++ e.cpp'; do
        # shellcheck disable=SC2086 # several words
        try env "${way%% *}=/usr/include/eigen3" "$X" --cross-target=gh200 --cross-sysroot=root ${way#* } -M
        did_fail
        has out 'signature_of_eigen3_matrix_library: No such file'
    done
    mkdir root/usr/include/eigen3
    touch root/usr/include/eigen3/signature_of_eigen3_matrix_library
    CPATH=/usr/include/eigen3 ok cross --cross-sysroot=root -M e.cpp
    has out root/usr/include/eigen3/signature
}

# A root with CUDA where JetPack has it. Its folder is $board_cuda.
jetson_root() {
    own_root
    board_cuda=root/usr/local/cuda-11.8/targets/aarch64-linux
    mkdir -p "$board_cuda"/{include,lib}
    cp -a "$C118"/targets/sbsa-linux/lib/libcudart.so* "$board_cuda/lib"
    ln -s cuda-11.8 root/usr/local/cuda
}

test_a_cuda_library_that_only_the_board_has() {
    jetson_root
    library "$board_cuda/lib/libcudla.so.1" 'int cudlaGetVersion(void) { return 0; }'
    ln -s libcudla.so.1 "$board_cuda/lib/libcudla.so"
    echo 'int cudlaGetVersion(void);' >"$board_cuda/include/cudla.h"
    printf '#include <cudla.h>\nint main(void) { return cudlaGetVersion(); }\n' >dla.c
    local way
    for way in '' '--cross-exec nvcc' '--cross-exec cc -I/usr/local/cuda/include -L/usr/local/cuda/lib64'; do
        # shellcheck disable=SC2086 # several words
        ok "$X" --cross-cuda="$C118HOST" --cross-target=jetson-xavier --cross-sysroot=root $way dla.c -lcudla -o app
        has <(readelf -d app) '[libcudla.so.1]'
    done
}

test_jetsons_libnvjpeg_is_not_cudas() {
    jetson_root
    local tegra=root/usr/lib/aarch64-linux-gnu/tegra way
    library "$tegra/libnvjpeg.so" 'int jpeg_start(void) { return 0; }'
    library "$board_cuda/lib/libnvjpeg.so.11" 'int nvjpegCreate(void) { return 0; }'
    ln -s libnvjpeg.so.11 "$board_cuda/lib/libnvjpeg.so"
    cp -as "$(realpath "$C118HOST")" tk
    cp --remove-destination "$C118HOST/bin/nvcc" tk/bin
    echo 'int nvjpegCreate(void) { return 0; }' | gcc -shared -x c - -Wl,-soname,libnvjpeg.so.11 -o tk/lib64/libnvjpeg.so
    echo 'int CALL(void); int main(void) { return CALL(); }' >jpeg.c
    for way in '' '--cross-exec cc'; do
        # shellcheck disable=SC2206 # several words
        local link=("$X" --cross-cuda=tk --cross-target=jetson-xavier --cross-sysroot=root $way jpeg.c -o app)
        ok "${link[@]}" -DCALL=jpeg_start -L"$tegra" -lnvjpeg
        has <(readelf -d app) '[libnvjpeg.so]'
        ok "${link[@]}" -DCALL=nvjpegCreate -lnvjpeg
        has <(readelf -d app) '[libnvjpeg.so.11]'
    done
}

# What is found in a directory is remembered only once that is three seconds old.
test_a_remembered_directory_is_read_again_when_a_link_changes() {
    own_root
    local libraries=root/usr/lib/aarch64-linux-gnu
    library root/opt/a/libmine.so.1 'int mine(void) { return 0; }'
    library root/opt/b/libmine.so.2 'int mine(void) { return 0; }'
    ln -s /opt/a/libmine.so.1 root/opt/current
    ln -s /opt/current "$libraries/libmine.so"
    touch "$libraries"/libfiller{1..2000}.so
    echo 'int mine(void); int main(void) { return mine(); }' >main.c
    sleep 3
    ok cross --cross-sysroot=root main.c -lmine -o app
    has <(readelf -d app) libmine.so.1
    grep -rqaF "$PWD/root/opt/a/libmine.so.1" "$XDG_CACHE_HOME"
    ln -sfn /opt/b/libmine.so.2 root/opt/current
    ok cross --cross-sysroot=root main.c -lmine -o app
    has <(readelf -d app) libmine.so.2
}

# Renamed headers are a stand-in for those of Debian 13, which gcc 12 cannot read.
test_cxx_headers_of_a_newer_gcc_give_way_to_the_compilers_own() {
    own_root
    local folder
    for folder in root/usr/{lib/gcc/aarch64-linux-gnu,include/c++,include/aarch64-linux-gnu/c++}; do
        mv "$folder/10" "$folder/14"
    done
    printf '#include <cstdio>\nint main() { printf("2.%%d %%d", __GLIBC_MINOR__, _GLIBCXX_RELEASE - __GNUC__); }\n' >own.cu
    ok cross --cross-sysroot=root own.cu -Wl,--trace -o app
    lacks <(grep -F libstdc++ out) /usr/lib/gcc-cross
    same "$(on_board ./app)" '2.31 0'
}
