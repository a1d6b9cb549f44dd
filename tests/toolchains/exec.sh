# shellcheck shell=bash disable=SC2016
# --cross-exec: builds that name their tools outright, or through variables, come out for the target.

test_a_makefile_with_hard_coded_tools_and_paths() {
    printf '#include <cuda_runtime.h>\nstatic_assert(CUDART_VERSION == 11080, "");\n' >release.cpp
    printf '%s\n' 'CC = gcc' 'app:' \
        $'\t$(CC_FOR_BUILD) plain.c -o generator && ./generator' \
        $'\tnvcc -ccbin g++ -Xcompiler -msse2 -arch=sm_52 -c hello.cu' \
        $'\tg++ -msse2 -I$(OTHER)/include -c release.cpp' \
        $'\t$(CC) -c plugin.c && ar rc libplugin.a plugin.o && ld -r plugin.o -o part.o' \
        $'\tg++ hello.o part.o -L$(OTHER)/lib64 -Wl,-rpath=$(OTHER)/lib64 -lcudart -o app' \
        $'\tstrip app && objcopy --only-keep-debug app debug && uname -m' >Makefile
    NVCC_APPEND_FLAGS=-O2 ok in_target make OTHER="$C13"
    has out $'\naarch64'
    warned -msse2
    same "$(cpu app) $(gpus app) $(cpu generator)" 'AArch64 sm_90 Advanced Micro Devices X86-64'
    has <(arm ./app) registered ran
    lacks <(readelf -d app) PATH
}

test_configure_and_libtool_need_no_host_option() {
    printf '%s\n' 'AC_INIT([p], [1])' 'AM_INIT_AUTOMAKE([foreign])' 'LT_INIT([disable-static])' 'AC_OUTPUT(Makefile)' \
        >configure.ac
    printf '%s\n' 'lib_LTLIBRARIES = libplugin.la' 'libplugin_la_SOURCES = plugin.c' 'libplugin_la_LIBADD = -lm' >Makefile.am
    ok autoreconf -i
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$OLDROOT" --cross-exec ./configure
    has out 'cross compiling... yes' 'host system type... aarch64' 'build system type... x86_64' 'supports GNU C... yes'
    ok make
    same "$(cpu .libs/libplugin.so)" AArch64
    lacks <(readelf -d .libs/libplugin.so) PATH
}

test_the_newest_meson_with_import_libraries_and_a_native_tool() {
    printf '%s\n' "project('p', 'c', 'cpp', 'cuda')" "executable('tool', 'plain.c', native: true)" \
        "assert(not meson.get_compiler('c').has_argument('-mavx2'))" \
        "executable('app', 'hello.cu', dependencies: dependency('cuda', modules: ['cublas']))" >meson.build
    PATH=$TOOLCHAINS/python-builders/bin:$PATH
    ok "$X" --cross-target=jetson-thor@jp7.0 --cross-exec meson setup build
    ok ninja -C build
    same "$(cpu build/app) $(gpus build/app)" 'AArch64 sm_110'
    ok build/tool
}

test_a_build_may_also_compile_cuda_for_this_machine() {
    ok in_target "$X" --cross-cuda="$C13" --cross-target=native -c sign.cu
    same "$(cpu sign.o)" 'Advanced Micro Devices X86-64'
}

test_flags_for_another_cpu_falsify_no_other_check() {
    cat >configure.ac <<'END'
AC_INIT([p], [1])
AC_PROG_CC
CFLAGS="$CFLAGS -msse2"
AC_CHECK_HEADERS([sys/mman.h])
AC_CHECK_FUNCS([getpid])
AC_CHECK_SIZEOF([long])
for flag in -Wall -mavx2; do
    saved=$CFLAGS CFLAGS="$CFLAGS $flag -Werror"
    AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [echo "takes $flag"], [echo "lacks $flag"])
    CFLAGS=$saved
done
END
    autoconf
    ok in_target ./configure CFLAGS=-march=native
    has out 'sys/mman.h... yes' 'getpid... yes' 'size of long... 8' 'takes -Wall' 'lacks -mavx2'

    printf '%s\n' "project('p', 'c')" "c = meson.get_compiler('c')" "assert(c.has_header('sys/mman.h') and c.sizeof('long') == 8)" \
        "assert(c.has_argument('-Wall') and not c.has_argument('-mavx2'))" >meson.build
    ok in_target meson setup meson -Dc_args=-msse2

    cmake_project 'project(p C)' 'include(CheckCCompilerFlag)' 'include(CheckLinkerFlag)' 'set(CMAKE_C_FLAGS -msse2)' \
        'set(CMAKE_POSITION_INDEPENDENT_CODE ON)' 'set(CMAKE_C_STANDARD 11)' 'check_c_compiler_flag(-Wall ALL)' \
        'check_c_compiler_flag(-mavx2 AVX)' 'check_linker_flag(C -Wl,-z,now NOW)'
    local cmake
    for cmake in /usr/bin/cmake "$TOOLS/cmake"; do
        ok in_target "$cmake" -B build --fresh
        has out 'ALL - Success' 'AVX - Failed' 'NOW - Success'
    done
}

test_pkg_config_tells_the_users_prefix_from_the_sysroot() {
    mkdir -p mine/{include,lib/pkgconfig}
    printf '%s\n' 'Name: mine' 'Description: mine' 'Version: 1' "Cflags: -I$PWD/mine/include -I/usr/include/linux" >mine/lib/pkgconfig/mine.pc
    local board=("$X" --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$OLDROOT" --cross-exec)
    same "$(PKG_CONFIG_PATH=$PWD/mine/lib/pkgconfig "${board[@]}" pkg-config --cflags mine | xargs)" \
        "-I$PWD/mine/include -I$(realpath "$OLDROOT")/usr/include/linux"
    try "${board[@]}" pkg-config --print-errors --exists absent
    exited 1
    has out absent
    cmake_project 'project(p C)' 'find_package(PkgConfig)' 'pkg_check_modules(M REQUIRED IMPORTED_TARGET mine)' \
        'add_library(plugin plugin.c)' 'target_link_libraries(plugin PkgConfig::M)'
    ok "${board[@]}" cmake -B build -DCMAKE_PREFIX_PATH="$PWD/mine"
}

test_the_boards_paths_in_variables_and_odd_spellings() {
    local board=("$X" --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$TOOLCHAINS/sysroot-arm64-python" --cross-exec)
    echo '#include <limits.h>
#include <netlink.h>' >uses.c
    has <(CPATH=:/usr/include/linux "${board[@]}" cc -M uses.c) sysroot-arm64-python/usr/include/linux/netlink.h
    has <("${board[@]}" cc -I//usr/./include/linux -M uses.c) sysroot-arm64-python/usr/include/linux/netlink.h
}

test_other_names_of_compilers() {
    local name
    for name in gcc-11 aarch64-linux-gnu-gcc-11 aarch64-linux-gnu-gcc-12 clang-19; do
        ok in_target "$name" -msse2 -c plain.c
        same "$(cpu plain.o)" AArch64
    done
    has <(in_target aarch64-linux-gnu-gcc-12 --version) ' 12.'
    has <(in_target cpp -dM /dev/null) __aarch64__
    PATH=/usr/lib/ccache:$PATH HOSTCC='gcc -O1' ok in_target sh -c '$CC_FOR_BUILD plain.c -o a && $HOSTCC plain.c -o b'
    same "$(cpu a), $(cpu b)" 'Advanced Micro Devices X86-64, Advanced Micro Devices X86-64'
    try in_target "$C13/bin/nvcc" -c hello.cu
    did_fail
    has out 'nvcc, of CUDA 13.0' 'NVCC=nvcc'
    try in_target "$C13/bin/nvcc" -D__CUDACC_VER_MAJOR__=13 -c hello.cu
    has out 'nvcc, of CUDA 13.0'
    ok in_target cc plain.c -L/usr/lib/x86_64-linux-gnu -fuse-ld=lld -o app
}

test_clang_is_clang() {
    mkdir bin
    ln -s "$(command -v clang-22)" bin/clang
    PATH=$PWD/bin:$PATH
    # As FFmpeg compiles its kernels.
    echo '__attribute__((global)) void k(char *p) { *p = 1; }' >k.cu
    ok in_target clang --cuda-gpu-arch=sm_75 --cuda-feature=+ptx63 -S -nocudalib -nocudainc --cuda-device-only k.cu -o k.ptx
    has k.ptx .entry
    echo 'int filter;' >filter.c
    ok in_target clang -target bpf -c filter.c
    has <(cpu filter.o) BPF
    CC=clang ok in_target sh -c '$CC plain.c -o app'
    has <(readelf -p .comment app) 'clang version 22'
    ok arm ./app
}

# A program for JetPack 5 that needs a newer glibc is refused under each of these names.
test_links_are_checked_under_every_name() {
    local name xavier=("$X" --cross-cuda="$C118" --cross-target=jetson-xavier@jp5.1 --cross-exec)
    printf '#include <stdlib.h>\nint f(void) { return arc4random(); }\n' >new.c
    aarch64-linux-gnu-gcc -fPIC -c new.c
    for name in aarch64-linux-gnu-gcc-12 clang-19 gfortran aarch64-linux-gnu-gfortran-12 ld aarch64-linux-gnu-ld ld.gold; do
        try "${xavier[@]}" "$name" -shared new.o -L/usr/aarch64-linux-gnu/lib -lc -o libnew.so
        refused GLIBC_2.36
        test ! -e libnew.so
    done
}

test_fortran_links_cuda() {
    cmake_project 'project(p Fortran CUDA)' 'add_executable(app main.f90 go.cu)'
    printf '__global__ void k() {}\nextern "C" int go() { k<<<1, 1>>>(); return 42; }\n' >go.cu
    printf '%s\n' interface 'integer function go() bind(c)' 'end function' 'end interface' 'print *, go()' end >main.f90
    ok in_target sh -c 'cmake -B build && cmake --build build'
    same "$(cpu build/app) $(gpus build/app)" 'AArch64 sm_90'
    has <(arm build/app) 42
    ok in_target sh -c 'gfortran -msse2 -c main.f90 && nvcc -c go.cu && $FC main.o go.o -lcudart -lstdc++ -o app'
    has <(arm ./app) 42
}

test_go_and_cgo() {
    mkdir module
    printf 'module p\ngo 1.19\n' >module/go.mod
    cat >module/main.go <<'END'
package main

// #cgo CFLAGS: -I/usr/local/cuda/include
// #cgo LDFLAGS: -L/usr/local/cuda/lib64 -lcudart
// #include <cuda_runtime_api.h>
import "C"

func main() { var n C.int; C.cudaGetDeviceCount(&n); println("ran", C.CUDART_VERSION) }
END
    export GOCACHE=$WORK/go GOPROXY=off GOFLAGS=-buildvcs=false
    cd module || return
    ok in_target go build -o app .
    has <(arm ./app 2>&1) 'ran 11080'
    ok in_target go run .
    has out 'ran 11080'
}

test_gpu_queries_get_the_boards_answer() {
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 --cross-exec sh -c 'echo $CUDA_COMPUTE_CAP
        nvidia-smi --query-gpu=compute_cap --format=csv; nvidia-smi --query-gpu name,compute_cap --format=csv,noheader'
    same "$(matching -v -e ^nvcc-cross -e '^  fix' out | xargs)" '87 compute_cap 8.7 jetson-orin, 8.7'
    try "$X" --cross-target=aarch64-linux-gnu --cross-exec nvidia-smi --query-gpu=compute_cap --format=csv
    refused 'has none'
}

test_a_debian_package_is_for_the_target() {
    mkdir -p package/debian
    cd package || return
    cp ../plain.c app.c
    printf '%s\n' 'app:' 'install:; install -D app $(DESTDIR)/usr/bin/app' >Makefile
    printf '%s\n' 'Source: app' 'Maintainer: A <a@example.org>' 'Build-Depends: debhelper-compat (= 13)' '' \
        'Package: app' 'Architecture: any' 'Depends: ${shlibs:Depends}' 'Description: app' >debian/control
    printf '%s\n' 'app (1) unstable; urgency=low' '' '  * One.' '' ' -- A <a@example.org>  Mon, 01 Jan 2024 00:00:00 +0000' >debian/changelog
    printf '%s\n' '#!/usr/bin/make -f' '%:; dh $@' 'override_dh_shlibdeps:; dh_shlibdeps -l/usr/aarch64-linux-gnu/lib' >debian/rules
    chmod +x debian/rules
    ok in_target dpkg-buildpackage -b --no-sign -d
    same "$(dpkg-deb -f ../app_1_arm64.deb Architecture)" arm64
    dpkg-deb -x ../app_1_arm64.deb unpacked
    same "$(cpu unpacked/usr/bin/app)" AArch64
}

test_a_build_that_goes_around_us_is_an_error() {
    echo 'Environment().Program("app", "plain.c")' >SConstruct
    try in_target scons
    refused 'built for this machine' 'Environment(ENV=os.environ)' --cross-allow=escape
    ok in_target scons --clean
    echo 'import os; Environment(ENV=os.environ).Program("app", "plain.c")' >SConstruct
    ok in_target scons
    same "$(cpu app)" AArch64
    mkdir elsewhere
    printf '%s\n' 'app: ; /usr/bin/gcc -B/usr/bin ../plain.c -o app' 'tool: ; $(CC_FOR_BUILD) ../plain.c -o tool' >elsewhere/Makefile
    try in_target make -C elsewhere app
    refused elsewhere/app
    ok in_target make -C elsewhere tool
}

test_conan_files_a_package_for_its_target() {
    PATH=$TOOLCHAINS/package-managers/bin:$PATH
    export CONAN_HOME=$WORK/conan
    mkdir package
    cd package || return
    ok conan profile detect
    ok conan new cmake_exe -d name=app -d version=1.0
    rm -r test_package
    ok in_target conan create . --no-remote
    ok "$X" --cross-cuda="$C118" --cross-target=jetson-orin@debian12 --cross-exec conan create . --no-remote
    ok conan list 'app/1.0:*'
    same "$(grep -c 'arch: armv8' out) $(matching -c 'arch: x86_64' out)" '2 0'
    same "$(find "$CONAN_HOME" -path '*/p/bin/app' -exec readelf -h {} + | sed -n 's/ *Machine: *//p' | xargs)" 'AArch64 AArch64'
    try in_target sh -c '"$0" create . --no-remote' "$TOOLCHAINS/package-managers/bin/conan"
    refused 'full path'
}

test_the_users_runner_and_library_path_are_kept() {
    script runner "touch '$PWD/used'"
    printf '%s\n' "project('p', 'c')" "test('t', executable('t', 'plain.c'))" >meson.build
    printf '%s\n' '[binaries]' "exe_wrapper = '$PWD/runner'" >mine.ini
    ok in_target meson setup own --cross-file mine.ini
    rm -f used
    ok in_target meson test -C own
    rm used

    mkdir lib
    aarch64-linux-gnu-gcc -shared -fPIC -x c - -o lib/libmine.so <<<'int mine(void) { return 0; }'
    echo 'int mine(void); int main(void) { return mine(); }' >uses.c
    cmake_project 'project(p C)' 'set(CMAKE_SKIP_RPATH ON)' 'enable_testing()' 'add_executable(t uses.c)' \
        'target_link_libraries(t -L${CMAKE_SOURCE_DIR}/lib mine)' 'add_test(NAME t COMMAND t)'
    ok in_target sh -c 'cmake -B qemu && cmake --build qemu'
    try ctest --test-dir qemu
    did_fail
    LD_LIBRARY_PATH=$PWD/lib ok ctest --test-dir qemu
    ok in_target cmake -B qemu -DCMAKE_CROSSCOMPILING_EMULATOR="$PWD/runner"
    ok ctest --test-dir qemu
    rm used

    PATH=$TOOLCHAINS/rust/bin:$PATH
    export CARGO_HOME=$WORK/cargo
    ok cargo new --vcs none hello
    cd hello || return
    ok in_target cargo run --offline
    has out 'Hello, world'
    mkdir .cargo
    printf '%s\n' '[target.aarch64-unknown-linux-gnu]' "runner = '${PWD%/*}/runner'" >.cargo/config.toml
    ok in_target cargo run --offline
    rm ../used
}
