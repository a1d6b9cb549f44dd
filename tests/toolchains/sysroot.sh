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
