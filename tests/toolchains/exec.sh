# shellcheck shell=bash disable=SC2016
# --cross-exec: builds that name their tools outright, or through variables, come out for the target.

in_target() {
    "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-exec "$@"
}

# cmake_project LINE...
cmake_project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' "$@" >CMakeLists.txt
}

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

test_a_cmake_tree_builds_later_by_itself_and_warns_once() {
    cmake_project 'project(p C CUDA)' 'include(CheckCCompilerFlag)' 'set(CMAKE_C_FLAGS -msse2)' \
        'include(CheckIncludeFile)' 'check_include_file(stdio.h HAS_STDIO)' 'check_c_compiler_flag(-mavx2 HAS_AVX)' \
        'add_library(parts plugin.c plain.c)' 'add_executable(app hello.cu)' 'install(TARGETS app)'
    local before options=(--cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$OLDROOT")
    ok "$X" "${options[@]}" --cross-exec cmake -B build
    has out 'stdio.h - found' 'HAS_AVX - Failed'
    before=$(stat -c %i "$XDG_DATA_HOME"/nvcc-cross/toolkits/*)
    try "$X" "${options[@]}" --cross-exec sh -c 'exit 7' --cross-list
    exited 7
    same "$(stat -c %i "$XDG_DATA_HOME"/nvcc-cross/toolkits/*)" "$before"
    rm -r "$XDG_CACHE_HOME"
    ok cmake --build build -j2
    warned -msse2
    same "$(cpu build/app) $(gpus build/app)" 'AArch64 sm_90'
    has build/CMakeFiles/app.dir/link.txt /bin/c++
    same "$(matching -rlF "$XDG_CACHE_HOME" build)" ''
    ok cmake --install build --prefix installed
    try in_target cmake -B build
    refused 'configured with other tools'
}

test_cmake_finds_the_targets_libraries_and_the_users_prefix() {
    mkdir -p x86/lib arm/lib/cmake/Mine
    gcc -c plugin.c -o x86.o
    ar rc x86/lib/libplugin.a x86.o
    aarch64-linux-gnu-gcc -shared plugin.c -o arm/lib/libplugin.so
    touch arm/lib/cmake/Mine/MineConfig.cmake
    cmake_project 'project(p NONE)' 'set(CMAKE_FIND_LIBRARY_PREFIXES lib)' 'set(CMAKE_FIND_LIBRARY_SUFFIXES .so .a)' \
        'find_package(Mine REQUIRED)' 'find_library(A plugin PATHS x86/lib arm/lib NO_DEFAULT_PATH REQUIRED)' \
        'find_library(B plugin PATHS x86/lib NO_DEFAULT_PATH)' \
        'find_library(C cublas PATHS /usr/local/cuda/lib64 NO_DEFAULT_PATH)' 'message("found ${A} ${B} ${C}")'
    local cmake sysroot
    for cmake in /usr/bin/cmake "$TOOLS/cmake"; do
        for sysroot in '' "$OLDROOT"; do
            CMAKE_PREFIX_PATH=$PWD/arm ok "$X" --cross-cuda="$C118HOST" --cross-target=gh200 --cross-toolkit=tk \
                ${sysroot:+--cross-sysroot="$sysroot"} --cross-exec "$cmake" -B build --fresh
            has out "found $PWD/arm/lib/libplugin.so B-NOTFOUND $PWD/tk/usr/local/cuda/lib64/libcublas.so"
        done
    done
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

test_a_native_tree_is_refused_behind_a_preset_or_a_script() {
    cmake_project 'project(p C)'
    echo '{"version": 3, "configurePresets": [{"name": "d", "binaryDir": "out-${presetName}"}]}' >CMakePresets.json
    ok cmake --preset d
    try in_target cmake --preset d
    did_fail
    has <(xargs <out) 'out-d was configured with other tools'
    try in_target sh -c 'cmake -B out-d'
    refused 'out-d was configured with other tools'
    ok in_target cmake --preset d --fresh
    ok in_target -- cmake --preset=d
}

test_external_projects_are_for_the_target_in_a_later_build() {
    mkdir inner child
    echo 'project(c C)
add_executable(child ../plain.c)' >child/CMakeLists.txt
    printf '%s\n' 'include(ExternalProject)' 'ExternalProject_Add(a SOURCE_DIR ${CMAKE_SOURCE_DIR}/child BINARY_DIR a INSTALL_COMMAND "")' \
        'ExternalProject_Add(b SOURCE_DIR ${CMAKE_SOURCE_DIR}/child BINARY_DIR b CONFIGURE_COMMAND "" INSTALL_COMMAND ""' \
        '    BUILD_COMMAND cd . && gcc ${CMAKE_SOURCE_DIR}/plain.c -o made)' >inner/CMakeLists.txt
    cmake_project 'project(p C)' 'add_subdirectory(inner)'
    local generator
    for generator in Ninja 'Unix Makefiles'; do
        rm -rf build
        ok in_target cmake -B build -G "$generator"
        ok cmake build
        ok cmake --build build
        same "$(cpu build/inner/a/child) $(cpu build/inner/b/made)" 'AArch64 AArch64'
    done
}

test_other_names_of_compilers() {
    local name
    for name in gcc-11 clang-19; do
        ok in_target "$name" -c plain.c
        same "$(cpu plain.o)" AArch64
    done
    has <(in_target cpp -dM /dev/null) __aarch64__
    PATH=/usr/lib/ccache:$PATH HOSTCC='gcc -O1' ok in_target sh -c '$CC_FOR_BUILD plain.c -o a && $HOSTCC plain.c -o b'
    same "$(cpu a), $(cpu b)" 'Advanced Micro Devices X86-64, Advanced Micro Devices X86-64'
    try in_target "$C13/bin/nvcc" -c hello.cu
    did_fail
    has out 'nvcc of CUDA 13.0' 'NVCC=nvcc'
    try in_target "$C13/bin/nvcc" -D__CUDACC_VER_MAJOR__=13 -c hello.cu
    has out 'nvcc of CUDA 13.0'
    ok in_target cc plain.c -L/usr/lib/x86_64-linux-gnu -fuse-ld=lld -o app
}

test_pkg_config_tells_the_users_prefix_from_the_sysroot() {
    mkdir -p mine/{include,lib/pkgconfig}
    printf '%s\n' 'Name: mine' 'Description: mine' 'Version: 1' "Cflags: -I$PWD/mine/include -I/usr/include/linux" >mine/lib/pkgconfig/mine.pc
    local board=("$X" --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$OLDROOT" --cross-exec)
    same "$(PKG_CONFIG_PATH=$PWD/mine/lib/pkgconfig "${board[@]}" pkg-config --cflags mine | xargs)" \
        "-I$PWD/mine/include -I$OLDROOT/usr/include/linux"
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
