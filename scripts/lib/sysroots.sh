# shellcheck shell=bash
# Root file systems with other C libraries. Absolute symlinks stay absolute, as in a tree copied from a board.

# unpack_sysroot DIR SUITE ARCH PACKAGE...
unpack_sysroot() {
    local debs=$1.debs
    debian_download "$debs" "$2" main "$3" "${@:4}"
    debian_unpack "$1" "$debs"/*.deb
}

# build_merged_sysroot DIR SUITE ARCH [PACKAGE...]
build_merged_sysroot() {
    local lib
    unpack_sysroot "$1" "$2" "$3" libc6 libc6-dev linux-libc-dev "${@:4}"
    # From Debian 13 the packages hold only /usr, while libc.so and the loader's path still name /lib.
    for lib in lib lib64; do
        [[ ! -d $1/usr/$lib || -d $1/$lib ]] || ln -sT "usr/$lib" "$1/$lib"
    done
}

# A stand-in for glibc 2.43, which no stable Debian has: its headers as Zig ships them, over the libraries of 2.41.
# shellcheck disable=SC2154 # $scratch is from pieces.sh
build_headers_2_43_sysroot() {
    local include=$1/usr/include headers=$scratch/zig/ziglang/lib/libc/include
    build_merged_sysroot "$1" trixie amd64
    rm -r "$include"
    debian_unpack "$1" "$1.debs"/linux-libc-dev_*.deb

    run_pip download --dest "$scratch/zig" ziglang==0.16.0
    unzip -q -d "$scratch/zig" "$scratch"/zig/*.whl 'ziglang/lib/libc/include/'{generic-glibc,x86-linux-gnu}'/*'
    cp -r "$headers/generic-glibc/." "$include"
    cp -r "$headers/x86-linux-gnu/." "$include/x86_64-linux-gnu"
    # Zig leaves this definition to its compiler.
    sed -i '1i #define __GLIBC_MINOR__ 43' "$include/features.h"
}

build_bullseye_sysroot() {
    unpack_sysroot "$1" bullseye arm64 libc6 libc6-dev linux-libc-dev libcrypt1 libcrypt-dev \
        libgcc-s1 libgcc-10-dev libstdc++6 libstdc++-10-dev
}

build_musl_sysroot() {
    unpack_sysroot "$1" bookworm arm64 musl musl-dev
}

build_static_qemu() {
    debian_download "$1.debs" bookworm main amd64 qemu-user-static
    debian_unpack "$1.debs/all" "$1.debs"/*.deb
    install -D -t "$1" "$1.debs/all/usr/bin/qemu-aarch64-static"
}

# for_test_sysroots STORE ARGUMENT...: nvcc-cross for each target of tests/inputs/sysroots.yaml.
# shellcheck disable=SC2154 # $toolchains is from common.sh
for_test_sysroots() {
    local target
    for target in bot small; do
        PATH=$toolchains/qemu-static:$PATH XDG_DATA_HOME=$1 XDG_CONFIG_HOME=/nonexistent build/bin/nvcc-cross \
            --cross-rules=tests/inputs/sysroots.yaml --cross-target="$target" --cross-cuda="$toolchains/cuda-12.6" "${@:2}"
    done
}

# A store with those sysroots. The tests work on linked copies of it.
build_sysroots() {
    build_driver
    for_test_sysroots "$1" --cross-fetch
}

# for_packaging STORE ARGUMENT...: $driver for the system of packaging/aarch64.yaml.
for_packaging() {
    PATH=$toolchains/qemu-static:$PATH XDG_DATA_HOME=$1 XDG_CONFIG_HOME=/nonexistent "${driver:-build/bin/nvcc-cross}" \
        --cross-rules=packaging/aarch64.yaml --cross-target=packaging "${@:2}"
}

build_packaging_root() {
    [[ ${driver:-} ]] || build_driver
    for_packaging "$1" --cross-fetch
}
