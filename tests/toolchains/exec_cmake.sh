# shellcheck shell=bash disable=SC2016
# CMake under --cross-exec: what it finds, what it keeps of the user's, and where its results go.

cmakes=(/usr/bin/cmake "$TOOLS/cmake")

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
    mkdir -p x86/{lib,include,share/cmake/Headers} arm/lib/cmake/Mine
    gcc -c plugin.c -o x86.o
    ar rc x86/lib/libplugin.a x86.o
    aarch64-linux-gnu-gcc -shared plugin.c -o arm/lib/libplugin.so
    touch arm/lib/cmake/Mine/MineConfig.cmake x86/include/only.h x86/share/cmake/Headers/HeadersConfig.cmake
    cmake_project 'project(p NONE)' 'set(CMAKE_FIND_LIBRARY_PREFIXES lib)' 'set(CMAKE_FIND_LIBRARY_SUFFIXES .so .a)' \
        'find_package(Mine REQUIRED)' 'find_library(A plugin REQUIRED)' \
        'find_package(Headers REQUIRED)' 'find_path(H only.h REQUIRED)' \
        'find_library(B elf PATHS /usr/lib/x86_64-linux-gnu NO_DEFAULT_PATH)' \
        'find_library(C cublas PATHS /usr/local/cuda/lib64 NO_DEFAULT_PATH)' 'message("found ${A} ${B} ${C}")'
    local cmake sysroot
    for cmake in /usr/bin/cmake "$TOOLS/cmake"; do
        for sysroot in '' "$OLDROOT"; do
            CMAKE_PREFIX_PATH=$PWD/x86:$PWD/arm ok "$X" --cross-cuda="$C118HOST" --cross-target=gh200 --cross-toolkit=tk \
                ${sysroot:+--cross-sysroot="$sysroot"} --cross-exec "$cmake" -B build --fresh
            has out "found $PWD/arm/lib/libplugin.so B-NOTFOUND $PWD/tk/usr/local/cuda/lib64/libcublas.so"
        done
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

# every_find_module CMAKE OPTION...: none fails because of us, or finds a library of this machine.
# An error would end one run, so each module has a copy of a tree that knows its compilers.
every_find_module() {
    local cmake=$1 module library
    cmake_project 'project(p C CXX)' 'if(MODULE)' 'find_package(${MODULE})' 'endif()'
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 "${@:2}" --cross-exec "$cmake" -B build -G Ninja
    cp -a build fresh
    for module in "$(sed -n 's/^CMAKE_ROOT:INTERNAL=//p' build/CMakeCache.txt)"/Modules/Find*.cmake; do
        module=${module##*/Find} module=${module%.cmake}
        try "$cmake" -B build -DMODULE="$module"
        sed -nE 's/^[^#:]*:(FILEPATH|STRING|INTERNAL)=//p' build/CMakeCache.txt | tr ';' '\n' |
            matching -E '^/.*\.(a|so[.0-9]*)$' | sed "s/^/$module /" >>libraries
        # Some are not for find_package, or need a language or a program, and fail for this machine too.
        # shellcheck disable=SC2154 # `try` sets it
        if ((status)); then
            mv out cross
            try "$cmake" -B native -G Ninja -DMODULE="$module"
            ((status)) || complain "Find$module fails for the target alone:" "$(tail -n 20 cross)"
            rm -r native
        fi
        rm -r build
        cp -a fresh build
    done
    while read -r module library; do
        # Linker scripts and empty archives name no CPU.
        try readelf -h "$library"
        lacks <(matching Machine out | sed "s|^|$module $library|") X86-64
    done < <(sort -u libraries)
}

test_every_find_module_of_the_oldest_cmake() {
    every_find_module /usr/bin/cmake
}

test_every_find_module_of_the_oldest_cmake_with_a_sysroot() {
    every_find_module /usr/bin/cmake --cross-sysroot="$PYROOT"
    has libraries "PythonLibs $(realpath "$PYROOT")/"
}

test_every_find_module_of_the_newest_cmake() {
    every_find_module "$TOOLS/cmake"
}

test_every_find_module_of_the_newest_cmake_with_a_sysroot() {
    every_find_module "$TOOLS/cmake" --cross-sysroot="$PYROOT"
}

test_a_projects_own_toolchain_file_is_combined_with_ours() {
    local cmake way
    printf '%s\n' 'set(CMAKE_SYSTEM_NAME Linux)' 'set(CMAKE_SYSTEM_PROCESSOR aarch64)' 'set(CMAKE_CXX_FLAGS_INIT -DMINE)' \
        'set(CMAKE_CXX_COMPILER /usr/bin/aarch64-linux-gnu-g++-11)' >mine.cmake
    printf '#ifndef MINE\n#error\n#endif\n' >mine.cpp
    echo '{"version": 3, "configurePresets": [{"name": "p", "toolchainFile": "mine.cmake"}]}' >CMakePresets.json
    for cmake in "${cmakes[@]}"; do
        for way in -DCMAKE_TOOLCHAIN_FILE=mine.cmake --toolchain="$PWD/mine.cmake" --preset=p -DFROM_PROJECT=1 variable; do
            cmake_project 'if(FROM_PROJECT)' 'set(CMAKE_TOOLCHAIN_FILE ${CMAKE_SOURCE_DIR}/mine.cmake)' 'endif()' \
                'project(p CXX)' 'add_library(mine mine.cpp)' 'message("cross ${CMAKE_CROSSCOMPILING} $CACHE{CMAKE_CUDA_ARCHITECTURES}")'
            rm -rf build
            if [[ $way == variable ]]; then
                CMAKE_TOOLCHAIN_FILE=$PWD/mine.cmake ok in_target "$cmake" -B build
            else
                ok in_target "$cmake" -B build "$way"
            fi
            has out 'cross TRUE 90' 'GNU 11.'
            ok "$cmake" build
            ok "$cmake" --build build --verbose
            has out /nvcc-cross-exec/aarch64-linux-gnu-g++-11
        done
    done
}

test_a_toolchain_file_that_sets_only_a_flag_still_builds_cuda_for_the_target() {
    echo 'set(CMAKE_CUDA_FLAGS_INIT -lineinfo)' >mine.cmake
    cmake_project 'project(p CXX CUDA)' 'add_executable(app hello.cu)' 'message("cross ${CMAKE_CROSSCOMPILING} ${CMAKE_CUDA_FLAGS}")'
    ok in_target cmake -B build --toolchain mine.cmake
    has out 'cross TRUE -lineinfo'
    ok cmake --build build
    same "$(cpu build/app) $(gpus build/app)" 'AArch64 sm_90'
    echo 'set(CMAKE_SYSTEM_PROCESSOR riscv64)' >other.cmake
    try in_target cmake -B other --toolchain other.cmake
    did_fail
    has out other.cmake riscv64
}

test_a_native_tree_is_refused_behind_a_build_preset() {
    cmake_project 'project(p C)' 'add_executable(app plain.c)'
    local generator
    for generator in Ninja 'Unix Makefiles'; do
        echo '{"version": 3, "buildPresets": [{"name": "b", "configurePreset": "d"}],
               "configurePresets": [{"name": "d", "binaryDir": "tree", "generator": "'"$generator"'"}]}' >CMakePresets.json
        rm -rf tree
        ok cmake --preset d
        try in_target cmake --build --preset b
        refused 'tree was configured with other tools'
        test ! -e tree/app
        ok in_target cmake --preset d --fresh
        ok in_target cmake --build --preset b
        same "$(cpu tree/app)" AArch64
    done
}

test_cpack_names_the_targets_architecture() {
    cmake_project 'project(p C)' 'add_executable(app plain.c)' 'install(TARGETS app)' 'set(CPACK_PACKAGE_CONTACT x)' 'include(CPack)'
    ok in_target sh -c 'cmake -B build && cmake --build build && cd build && cpack -G "DEB;RPM;TGZ"'
    same "$(dpkg-deb -f build/*.deb Architecture) $(rpm -qp --queryformat '%{ARCH}' build/*.rpm)" 'arm64 aarch64'
}

test_nothing_is_installed_into_this_machines_system() {
    # An absolute destination keeps a failure of this test harmless.
    cmake_project 'project(p C)' 'add_library(f SHARED plugin.c)' 'install(TARGETS f COMPONENT part DESTINATION ${CMAKE_SOURCE_DIR}/put)'
    local cmake
    for cmake in "${cmakes[@]}"; do
        rm -rf build put staged
        ok in_target "$cmake" -B build
        ok "$cmake" --build build
        try "$cmake" --install build
        did_fail
        has out 'nvcc-cross: error: ' DESTDIR
        try "$cmake" --install build --component part --prefix /usr
        did_fail
        test ! -e put
        DESTDIR=$PWD/staged ok "$cmake" --install build
        ok "$cmake" --install build --prefix "$PWD/mine"
        same "$(cpu put/libf.so) $(cpu "staged$PWD/put/libf.so")" 'AArch64 AArch64'
    done
}

test_the_users_prefix_comes_before_the_sysroot_and_may_have_cuda_libraries() {
    mkdir -p arm/lib
    aarch64-linux-gnu-gcc -shared plugin.c -o arm/lib/libresolv.so
    cp arm/lib/libresolv.so arm/lib/libnvgraph.so
    cmake_project 'project(p C)' 'set(before "${CMAKE_SYSROOT} ${CMAKE_FIND_ROOT_PATH}")' 'find_package(CUDAToolkit REQUIRED)' \
        'if(DEFINED CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OR NOT before STREQUAL "${CMAKE_SYSROOT} ${CMAKE_FIND_ROOT_PATH}")' \
        'message(FATAL_ERROR "the search stays limited")' 'endif()' 'find_library(A resolv REQUIRED)' 'find_library(B m REQUIRED)' \
        'message("found ${A} ${CUDA_nvgraph_LIBRARY} ${CUDA_cudart_LIBRARY} ${CUDAToolkit_rt_LIBRARY}")'
    local cmake sysroot
    for cmake in "${cmakes[@]}"; do
        for sysroot in '' "$OLDROOT"; do
            ok "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-toolkit=tk ${sysroot:+--cross-sysroot="$sysroot"} \
                --cross-exec "$cmake" -B build --fresh -DCMAKE_PREFIX_PATH="$PWD/arm"
            has out "found $PWD/arm/lib/libresolv.so $PWD/arm/lib/libnvgraph.so $PWD/tk/" /librt.
        done
    done
}

test_a_language_that_is_enabled_before_project_is_the_targets() {
    local cmake own
    echo 'set(MINE mine)' >mine.cmake
    echo 'enable_language(C)' >early.cmake
    for cmake in "${cmakes[@]}"; do
        cmake_project 'enable_language(C)' 'project(p C)' 'message("cross ${CMAKE_CROSSCOMPILING} ${MINE}.")'
        for own in '' mine; do
            ok in_target "$cmake" -B "tree-$own" --fresh ${own:+--toolchain mine.cmake}
            has out "cross TRUE $own."
            ok "$cmake" "tree-$own"
            has out "cross TRUE $own."
        done
        cmake_project 'include(early.cmake)' 'project(p C)'
        try in_target "$cmake" -B hidden --fresh
        did_fail
        has out 'before project()' --toolchain
    done
}
