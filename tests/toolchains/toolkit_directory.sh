# shellcheck shell=bash
# The life of a directory written by --cross-toolkit, and --cross-doctor.

write_rule() {
    printf 'name: mine\nextends: aarch64-linux-gnu\ngpu: %s\n' "$1" >rule.yaml
}

generate() {
    "$X" --cross-cuda="$C118" --cross-rules=rule.yaml --cross-target=mine --cross-toolkit=tk "$@"
}

test_it_has_a_toolkits_shape_and_the_targets_libraries() {
    ok "$X" --cross-cuda="$C118HOST" --cross-target=jetson-xavier@debian12 --cross-toolkit=tk
    ls tk/{bin/nvcc,include/cuda_runtime.h,nvvm/libdevice,toolchain.cmake,meson.ini,env.sh} \
        tk/targets/{aarch64,sbsa}-linux/lib/{libcudart.so,libcublas.so,libcudadevrt.a,stubs/libcuda.so} >/dev/null
    same "$(cpu tk/lib64/libcudart.so)" AArch64
    # No loader finds an import library there. Only the linker looks in needed/.
    same "$(find -L tk/lib64/ -name '*.so.*' ! -path '*/needed/*')" ''
    same "$(tk/bin/nvcc --version)" "$("$C118HOST/bin/nvcc" --version)"
    rm -r "$XDG_CACHE_HOME"
    ok tk/bin/nvcc -ccbin g++ hello.cu -Ltk/lib64 -lcublas -o app
    has <(arm ./app) ran
    same "$(gpus app)" sm_72
}

test_the_target_is_frozen_until_it_is_regenerated() {
    write_rule sm_80
    generate
    export CCACHE_DIR=$WORK/ccache
    "$TOOLS/ccache" tk/bin/nvcc -c sign.cu
    write_rule sm_90
    tk/bin/nvcc -c sign.cu
    same "$(gpus sign.o)" sm_80
    generate
    "$TOOLS/ccache" tk/bin/nvcc -c sign.cu
    same "$(gpus sign.o)" sm_90
    same "$(echo tk*)" tk
}

test_a_variable_leads_to_the_toolkit_but_not_to_the_target() {
    write_rule sm_80
    generate
    CUDA_HOME=$PWD/tk plan -c sign.cu
    has out 'target: native' 'CUDA 11.8'
    warned CUDA_HOME mine
    CUDA_HOME='' PATH=$PWD/tk/bin:$PATH plan -c sign.cu
    has out 'target: native' 'CUDA 11.8'
}

test_it_never_overwrites_what_is_not_ours() {
    write_rule sm_80
    mkdir tk
    echo precious >tk/file
    try generate
    refused tk 'not written by'
    mv tk/file .
    generate
    mv file tk/lib64/
    try generate
    refused tk lib/file
    same "$(cat tk/lib64/file)" precious
}

test_a_changed_toolkit_says_how_to_regenerate() {
    mkdir cuda
    cp -rs "$C118HOST"/. cuda/
    ok "$X" --cross-cuda=cuda --cross-target=gh200 --cross-toolkit=tk
    ln -sf "$C13/bin/nvcc" cuda/bin/nvcc
    try tk/bin/nvcc -c sign.cu
    refused changed "nvcc-cross --cross-target=gh200 --cross-cuda=$PWD/cuda --cross-toolkit=$PWD/tk"
    rm -r cuda
    try tk/bin/nvcc -c sign.cu
    refused gone --cross-toolkit
}

# Every later release must read this text as it stands.
test_format_1_is_read_and_a_later_one_is_refused() {
    write_rule sm_80
    generate
    cat >tk/nvcc-cross.yaml <<END
format: 1
command: "nvcc-cross --cross-toolkit=tk"
nvcc: "$C118/bin/nvcc"
nvcc-stamp: "11.8.89, $(stat -Lc %s "$C118/bin/nvcc") bytes"
backend: "nvcc"
compiler: "/usr/bin/aarch64-linux-gnu-g++-11"
---
name: "mine"
triple: "aarch64-linux-gnu"
gpu: sm_86
cuda-directories: ["sbsa-linux", "aarch64-linux"]
shims: ["glibc-c23-math", "glibc-vector-math", "arm-neon", "nvcc-dialect"]
END
    ok tk/bin/nvcc hello.cu -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_86'
    sed -i 's/^format: .*/format: 99\nnew-key: x/' tk/nvcc-cross.yaml
    try tk/bin/nvcc -c sign.cu
    refused 'format 99' regenerate
}

test_doctor_reports_a_sound_target() {
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-doctor
    has out 'CUDA 11.8' aarch64-linux-gnu-g++-11 'glibc 2.36' sbsa-linux/lib sm_90 clang++-22 arm-neon \
        'linked a program for aarch64'
    test "$(wc -l <out)" -lt 24
}

test_doctor_names_what_is_missing_and_how_to_get_it() {
    mkdir bin
    try env PATH="$PWD/bin" "$X" --cross-target=jetson-thor --cross-doctor
    exited 1
    has out 'apt install g++-aarch64-linux-gnu' cuda-cross-sbsa-13-0 'apt install clang-22'
    try "$X" --cross-target=jetson-nano --cross-doctor
    exited 1
    has out 'needs CUDA 10.0 to 10.2'
}

test_no_further_option_makes_it_forget_its_target() {
    write_rule sm_80
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-toolkit=tk
    local option
    for option in --cross-rules=rule.yaml --cross-sysroot="$OLDROOT" --cross-cuda="$C13"; do
        X=tk/bin/nvcc plan "$option" -c sign.cu
        has out 'target: gh200'
    done
}

test_it_is_never_made_from_itself() {
    write_rule sm_80
    generate --cross-sysroot="$OLDROOT"
    try generate -ccbin tk/bin/c++
    refused 'about to be replaced'
}

test_cmake_finds_a_sysroots_shared_libraries() {
    write_rule sm_80
    generate --cross-sysroot="$OLDROOT"
    # shellcheck disable=SC2016
    printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p C)' 'find_library(DL dl)' \
        'add_executable(app plain.c)' 'target_link_libraries(app -Wl,--no-as-needed ${DL})' >CMakeLists.txt
    ok cmake -B b --toolchain "$PWD/tk/toolchain.cmake"
    ok cmake --build b
    has <(readelf -d b/app) libdl.so.2
    lacks <(readelf -d b/app) RUNPATH
}

test_its_backend_holds_with_another_toolkit() {
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-backend=clang --cross-toolkit=tk
    X=tk/bin/nvcc plan --cross-cuda="$C13" -c sign.cu
    has commands --cuda-gpu-arch=sm_90
}
