# shellcheck shell=bash
# Unmodified projects, from tests/inputs/projects. The CMake tests cover the pairs of CMake version, generator,
# backend and kind of library between them, not every combination.

oldest_cmake=/usr/bin/cmake
newest_cmake=$TOOLS/cmake
toolkit=tk

write_toolkit() {
    toolkit=$(realpath -m "$toolkit")
    ok "$X" --cross-toolkit="$toolkit" "$@"
}

# cmake_build CMAKE PROJECT OPTION...: into b, with the toolchain file if there is one.
cmake_build() {
    local toolchain=()
    cmake=$1
    [[ ! -d $toolkit ]] || toolchain=(--toolchain "$toolkit/toolchain.cmake")
    ok "$cmake" -S "projects/$2" -B b "${toolchain[@]}" "${@:3}"
    ok "$cmake" --build b
}

passes_ctest() {
    ok "${cmake%/*}/ctest" --test-dir b --no-tests=error --output-on-failure
}

meson_build() {
    ok env CUDA_PATH="$toolkit" meson setup b projects/meson --cross-file "$toolkit/meson.ini"
    ok ninja -C b
}

# built_for CPU GPUS FILE...
built_for() {
    local file
    for file in "${@:3}"; do
        same "$file: $(cpu "$file") $(gpus "$file")" "$file: $1 $2"
    done
}

runs_on_arm() {
    local program
    for program; do
        ok arm "$program"
        has out ran
    done
}

found_arm_libraries() {
    local library
    while read -r library; do
        same "$library: $(cpu "$library")" "$library: AArch64"
    done <b/libraries.txt
    has <(readelf -d b/blas) '[libcublas.so.'
}

no_cuda_in_runpath() {
    lacks <(readelf -d "$@" | sed -nE '/RPATH|RUNPATH/p') "$toolkit" "$TOOLCHAINS" /cuda "$XDG_CACHE_HOME"
}

runs_with_glibc_2_31() {
    local program
    for program; do
        lacks <(readelf -V "$program") GLIBC_2.{32..49}
        ok qemu-aarch64 -L "$OLDROOT" -E "LD_LIBRARY_PATH=$toolkit/lib64" "$program"
        has out ran
    done
}

# rebuilt COMMAND...: the names of the objects that it writes.
rebuilt() {
    touch before
    ok "$@"
    find b -name '*.o' -newer before -printf '%f\n' | sort | xargs
}

# only_a_header_edit_rebuilds OBJECT COMMAND...
only_a_header_edit_rebuilds() {
    # FindCUDA reads its dependency lists only at the configure step that the first build sets off.
    [[ $1 != *_generated_* ]] || ok "${@:2}"
    # Our cache is not an input.
    rm -rf "$XDG_CACHE_HOME"
    same "$(rebuilt "${@:2}")" ""
    sed -i 's/FACTOR 3/FACTOR 4/' projects/sources/factor.h
    same "$(rebuilt "${@:2}")" "$1"
}

compiled_by_clang() {
    has <(readelf -p .comment "$1") clang
}

test_findcuda_native_with_the_bare_program() {
    # FindCUDA looks for the headers and libraries by itself, and does not read CUDA_HOME.
    CUDA_PATH=$C13 CUDA_NVCC_EXECUTABLE=$X cmake_build "$oldest_cmake" findcuda
    has b/CMakeCache.txt "CUDA_NVCC_EXECUTABLE:FILEPATH=$X"
    passes_ctest
}

test_findcuda_cross() {
    write_toolkit --cross-cuda="$C118" --cross-target=aarch64-linux-gnu
    cmake_build "$newest_cmake" findcuda -G Ninja
    built_for AArch64 sm_80 b/{separable,nested,libscale.so}
    lacks b/CMakeCache.txt CUDA_rt_LIBRARY-NOTFOUND
    found_arm_libraries
    no_cuda_in_runpath b/{separable,query,blas,libscale.so}
    passes_ctest
    only_a_header_edit_rebuilds scale_generated_scale.cu.o "$cmake" --build b
}

test_findcuda_with_clang_and_import_libraries() {
    write_toolkit --cross-cuda="$C118HOST" --cross-target=jetson-orin@debian12 --cross-backend=clang
    cmake_build "$oldest_cmake" findcuda -DNESTED=OFF
    built_for AArch64 sm_87 b/{separable,libscale.so}
    compiled_by_clang b/libscale.so
    found_arm_libraries
    no_cuda_in_runpath b/{separable,query,blas,libscale.so}
    runs_on_arm b/{separable,caller,query}
    only_a_header_edit_rebuilds scale_generated_scale.cu.o "$cmake" --build b
}

test_language_with_import_libraries() {
    write_toolkit --cross-cuda="$C118HOST" --cross-target=jetson-xavier@debian12
    cmake_build "$newest_cmake" language -DNESTED=OFF -DCMAKE_CUDA_ARCHITECTURES=native
    built_for AArch64 sm_72 b/{separable,libscale.so}
    found_arm_libraries
    no_cuda_in_runpath b/{separable,query,blas,libscale.so}
    runs_on_arm b/{separable,caller,query}
    only_a_header_edit_rebuilds scale.cu.o "$cmake" --build b
}

test_language_with_a_sysroot_and_flags_of_the_users() {
    write_toolkit --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$OLDROOT"
    cmake_build "$oldest_cmake" language -G Ninja -DCMAKE_{C,CXX,CUDA}_FLAGS=-O1 -DCMAKE_EXE_LINKER_FLAGS=-Wl,-O1
    built_for AArch64 sm_90 b/{separable,nested,libscale.so}
    found_arm_libraries
    no_cuda_in_runpath b/{separable,query,blas,libscale.so}
    runs_with_glibc_2_31 b/{separable,nested,caller,query}
    passes_ctest
    only_a_header_edit_rebuilds scale.cu.o "$cmake" --build b
}

test_language_native_with_clang() {
    write_toolkit --cross-cuda="$C13" --cross-backend=clang
    cmake_build "$oldest_cmake" language -DCMAKE_CUDA_ARCHITECTURES=90 -DNESTED=OFF
    compiled_by_clang b/libbump.a
    same "$(gpus b/separable)" sm_90
    passes_ctest
}

test_language_cross_with_clang_in_a_path_with_a_blank() {
    toolkit='my toolkit'
    write_toolkit --cross-cuda="$C118" --cross-target=gh200 --cross-backend=clang --cross-sysroot="$OLDROOT"
    cmake_build "$newest_cmake" language -G Ninja
    built_for AArch64 sm_90 b/{separable,nested,libscale.so}
    runs_with_glibc_2_31 b/{separable,nested,caller,query}
    compiled_by_clang b/libbump.a
    found_arm_libraries
    passes_ctest
    only_a_header_edit_rebuilds scale.cu.o "$cmake" --build b
}

test_meson_with_a_sysroot() {
    write_toolkit --cross-cuda="$C118" --cross-target=gh200 --cross-sysroot="$OLDROOT"
    meson_build
    built_for AArch64 sm_90 b/{hello,libscale.so}
    runs_with_glibc_2_31 b/{hello,caller,query}
    ok meson test -C b
    # No header edit: Meson 1.0 asks nvcc for no dependency files.
    same "$(rebuilt ninja -C b)" ""
}

test_meson_with_import_libraries() {
    write_toolkit --cross-cuda="$C118HOST" --cross-target=jetson-orin@debian12
    meson_build
    built_for AArch64 sm_87 b/{hello,libscale.so}
    has <(readelf -d b/blas) '[libcublas.so.11]'
    runs_on_arm b/{hello,caller,query}
}

test_make_through_nvcc() {
    ok make -C projects/samples NVCC="$X --cross-cuda=$C118 --cross-target=gh200"
    built_for AArch64 sm_90 projects/samples/hello
    runs_on_arm projects/samples/hello
}

test_make_through_cuda_path_or_cuda_home() {
    local variable
    write_toolkit --cross-cuda="$C118" --cross-target=gh200
    for variable in CUDA_PATH CUDA_HOME; do
        ok env "$variable=$toolkit" make -B -C projects/samples
        built_for AArch64 sm_90 projects/samples/hello
        runs_on_arm projects/samples/hello
    done
}

test_make_through_env_sh() {
    write_toolkit --cross-cuda="$C118HOST" --cross-target=jetson-xavier --cross-sysroot="$OLDROOT"
    # shellcheck source=/dev/null
    source "$toolkit/env.sh"
    cd projects/samples || return
    ok make hello caller CFLAGS=-O1
    built_for AArch64 sm_72 hello libscale.so
    # The board has the real runtime.
    mkdir -p board/lib64
    ln -s "$C118"/targets/sbsa-linux/lib/libcudart.so.* board/lib64
    toolkit=$PWD/board runs_with_glibc_2_31 hello caller
}

test_autoconf_through_cc() {
    cd projects/autoconf || return
    ok autoconf
    ok ./configure --host=aarch64-linux-gnu CC="$X --cross-cuda=$C118 --cross-target=gh200"
    has out 'size of long... 8'
    ok make
    built_for AArch64 sm_90 caller
    runs_on_arm caller
}

test_pytorch_extension() {
    write_toolkit --cross-cuda="$C118HOST" --cross-target=jetson-orin --cross-sysroot="$OLDROOT"
    # shellcheck source=/dev/null
    source "$toolkit/env.sh"
    cd projects/extension || return
    ok ./build.sh
    built_for AArch64 sm_87 scale.so
    has scale.o.d factor.h
    has <(readelf -d scale.so) '[libcudart.so.11.0]'
}

test_configure_that_compares_host_with_uname() {
    write_toolkit --cross-cuda="$C118" --cross-target=gh200
    cd projects/uname-check || return
    try ./configure --host=aarch64-linux-gnu --cuda="$toolkit"
    exited 1
    has out 'cannot be cross-compiled'
    PATH=$toolkit/configure-bin:$PATH ok ./configure --host=aarch64-linux-gnu --cuda="$toolkit"
    has out 'CUDA 11.8'
    ok make
    built_for AArch64 sm_90 hello
    runs_on_arm hello
}
