# shellcheck shell=bash
# Android with real compilers and toolkits, on a stand-in NDK: Debian's clang 19 and libc++, and musl's headers
# behind those of inputs/android, which give them bionic's traits. It has no libraries, so nothing is linked.

ndk_flags=(-O2 -DANDROID -D_FORTIFY_SOURCE=2 -c android/kernel.cu)

make_ndk() {
    local host=$PWD/ndk/toolchains/llvm/prebuilt/linux-x86_64 level
    mkdir -p "$host"/sysroot/usr/{include/c++,local}
    ln -s "$PWD/android/include" "$host/sysroot/usr/local/include"
    ln -s "$TOOLCHAINS"/sysroot-arm64-musl/usr/include/aarch64-linux-musl "$host/sysroot/usr/include/aarch64-linux-android"
    ln -s /usr/lib/llvm-19/include/c++/v1 "$host/sysroot/usr/include/c++/v1"
    for level in 24 30; do
        script "$host/bin/aarch64-linux-android$level-clang++" \
            "exec clang++-19 --target=aarch64-linux-android$level --sysroot='$host/sysroot' \"\$@\""
    done
    ndk_bin=$host/bin
}

test_the_default_backend_takes_the_ndks_flags() {
    make_ndk
    ok env ANDROID_NDK_HOME=ndk "$X" --cross-target=aarch64-linux-android "${ndk_flags[@]}"
    lacks out warning
    same "$(cpu kernel.o)" AArch64
    has <(nm -u kernel.o) __memcpy_chk posix_memalign
    lacks <(nm -u kernel.o) aligned_alloc __isinf
}

test_ccbin_gives_clang_the_ndk_and_the_level() {
    make_ndk
    ok "$X" -ccbin "$ndk_bin/aarch64-linux-android30-clang++" "${ndk_flags[@]}"
    has <(nm -u kernel.o) aligned_alloc
}

test_nvcc_13_0_reads_libcxx_and_says_that_it_drops_the_checks() {
    make_ndk
    ok env ANDROID_NDK_HOME=ndk "$X" --cross-target=aarch64-linux-android --cross-backend=nvcc "${ndk_flags[@]}"
    warned _FORTIFY_SOURCE --cross-backend=clang
    has <(nm -u kernel.o) posix_memalign
}

test_nvcc_13_5_keeps_the_checks_on_the_host() {
    make_ndk
    ok env ANDROID_NDK_HOME=ndk "$X" --cross-cuda="$C135" --cross-target=aarch64-linux-android30 --cross-backend=nvcc "${ndk_flags[@]}"
    has <(nm -u kernel.o) __memcpy_chk
}

test_an_nvcc_that_cannot_read_libcxx_gives_one_error() {
    make_ndk
    try env ANDROID_NDK_HOME=ndk "$X" --cross-cuda="$TOOLCHAINS/conda-12" --cross-target=aarch64-linux-android --cross-backend=nvcc -c hello.cu
    did_fail
    same "$(grep -c 'error:' out)" 1
    has out --cross-backend=clang
}

test_nvidias_linux_runtime_is_refused() {
    make_ndk
    local android=(-ccbin "$ndk_bin/aarch64-linux-android24-clang++" hello.cu -o app)
    try "$X" --cross-cuda-libs="$ARM13" "${android[@]}"
    refused 'built for Linux' Android
    mkdir static
    cp "$(find -L "$ARM13" -name libcudart_static.a)" static
    try "$X" -Lstatic "${android[@]}"
    refused libcudart_static.a 'built for Linux'
}

# link_for LEVEL FILE FLAG...: a file with the note that the NDK's start-up objects leave.
link_for() {
    printf '%s\n' '.section .note.android.ident,"a",%note' '.long 8, 4, 1' '.asciz "Android"' ".long $1" \
        .text '.globl _start' '_start: ret' '.ifdef ABSOLUTE' '.quad _start' .endif >start.s
    aarch64-linux-gnu-gcc -nostdlib start.s -o "${@:2}"
}

test_check_knows_android_files() {
    local loader=-Wl,--dynamic-linker=/system/bin/linker64
    link_for 24 lib24.so -shared
    link_for 30 app30 -pie "$loader"
    link_for 24 fixed -no-pie "$loader" -Wl,--no-as-needed lib24.so
    link_for 24 libtext.so -shared -Wa,--defsym,ABSOLUTE=1 -Wl,-z,notext
    ok "$X" --cross-target=aarch64-linux-android30 --cross-check lib24.so app30
    try "$X" --cross-target=aarch64-linux-android --cross-check lib24.so app30 fixed libtext.so
    exited 1
    has <(grep lib24.so out) ok
    has <(grep app30 out) FAILS 'API level 30' 'level 24'
    has <(grep fixed out) FAILS position-independent
    has <(grep libtext.so out) FAILS 'text relocations'
    try "$X" --cross-target=aarch64-linux-gnu --cross-check lib24.so
    exited 1
    has out 'built for Android'
}
