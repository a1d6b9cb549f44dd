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
