# shellcheck shell=bash
# Cross builds with real toolkits, judged by what comes out.

test_aarch64_program() {
    ok "$X" --cross-cuda="$C118" --cross-target=aarch64-linux-gnu -arch=sm_80 hello.cu -o app
    has <(arm ./app) 'ran cudaError'
    same "$(gpus app)" sm_80
}

test_x86_64_program() {
    ok "$X" --cross-target=x86_64-linux-gnu hello.cu -o app
    has <(./app) 'ran cudaError'
}

test_ppc64le_program() {
    ok "$X" --cross-cuda="$C118" --cross-target=powerpc64le-linux-gnu -arch=sm_70 hello.cu -o app
    has <(ppc ./app) 'ran cudaError'
}

test_cuda_13_boards_run_against_nvidias_aarch64_wheel() {
    local board
    for board in jetson-thor:sm_110 gb200:sm_100 dgx-spark:sm_121 jetson-orin@jp7.2:sm_87; do
        ok "$X" --cross-target="${board%:*}" --cross-cuda-libs="$ARM13" hello.cu -o app
        same "$(cat out)" ''
        has <(arm ./app) 'ran cudaError'
        same "$(gpus app)" "${board#*:}"
    done
}

test_toolkit_without_target_headers() {
    ok "$X" --cross-target=jetson-thor -c hello.cu
    same "$(cpu hello.o) $(gpus hello.o)" 'AArch64 sm_110'
}

test_makefile_default_host_compiler() {
    ok "$X" --cross-cuda="$C118" --cross-target=jetson-xavier -ccbin g++ -m64 -c hello.cu
    same "$(cpu hello.o) $(gpus hello.o) $(cat out)" 'AArch64 sm_72 '
}

test_m64_with_32_bit_arm_compiler() {
    ok "$X" --cross-cuda="$C118" -ccbin arm-linux-gnueabihf-g++ -allow-unsupported-compiler --machine 64 -arch=sm_53 -c lib.cu
    same "$(cpu lib.o)" ARM
}

test_m32_with_aarch64() {
    ok "$X" --cross-cuda="$C118" --cross-target=aarch64-linux-gnu -arch=sm_53 -m32 -c lib.cu
    same "$(cpu lib.o)" AArch64
}

test_i386_objects_agree_on_layout() {
    printf '%s\n' 'struct pair { int i; double d; };' 'char layout[sizeof(struct pair) * 100 + sizeof(void *)];' >layout.c
    cp layout.c layout.cu
    local words
    for words in '-m32 layout.cu' '-Xcompiler -m32,-malign-double layout.c' '--cross-target=i686-linux-gnu --cross-backend=clang layout.cu'; do
        # shellcheck disable=SC2086
        ok "$X" --cross-cuda="$C118" $words -c
        same "$(cpu layout.o) $(nm -S -t d layout.o | awk '$4 == "layout" { print $2 + 0 }')" 'Intel 80386 1604'
    done
}

test_lib64_of_the_build_machine() {
    ok "$X" --cross-cuda="$C118" --cross-target=aarch64-linux-gnu -arch=sm_80 hello.cu -L"$C118/lib64" \
        -I"$C118/include" -Xlinker -rpath,"$C118/lib64:/opt/mine" -Wl,-rpath="$C13/lib" -lcudart -o app
    same "$(cat out)" ''
    has <(arm ./app) ran
    has <(readelf -d app) 'runpath: [/opt/mine]'
}

test_board_keeps_only_its_gpu() {
    local number gencodes=()
    for number in 30 35 50 52 60 61 70 75; do
        gencodes+=(-gencode "arch=compute_$number,code=sm_$number")
    done
    ok "$X" --cross-cuda="$C118" --cross-target=jetson-xavier "${gencodes[@]}" -c hello.cu
    same "$(cpu hello.o) $(gpus hello.o)" 'AArch64 sm_72'
}

test_board_keeps_feature_suffix() {
    ok "$X" --cross-target=gh200 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90a,code=sm_90a -c sign.cu
    same "$(cpu sign.o) $(gpus sign.o)" 'AArch64 sm_90a'
}

test_board_keeps_link_time_optimisation() {
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 -arch=sm_80 -dlto -dc lib.cu use.cu
    ok "$X" --cross-cuda="$C118" --cross-target=gh200 -arch=sm_80 -dlto lib.o use.o -o app
    has <("$TOOLS/cuobjdump" -res-usage -arch sm_90 app) _Z2goPi
}

test_architecture_the_toolkit_dropped() {
    ok "$X" -gencode arch=compute_50,code=sm_50 -gencode arch=compute_80,code=sm_80 -c sign.cu
    same "$(gpus sign.o)" sm_80
    warned 50
}

test_host_compiler_too_new() {
    ok "$X" --cross-cuda="$C118" -arch=sm_80 hello.cu -o app
    has <(./app) ran
}

test_nvcc_not_on_path() {
    # Where the machine has no toolkit in a usual place, a virtual environment's wheels are the last resort.
    mkdir -p venv/lib/python3.11
    ln -s "$TOOLCHAINS/wheels-13.0" venv/lib/python3.11/site-packages
    ok env -u CUDA_HOME PATH=/usr/bin:/bin VIRTUAL_ENV="$PWD/venv" "$X" -c lib.cu
    test -s lib.o
}

test_target_from_the_program_name() {
    ln -s "$X" jetson-thor-nvcc-cross
    ok ./jetson-thor-nvcc-cross -c lib.cu
    same "$(cpu lib.o)" AArch64
}

test_ccbin_from_the_environment() {
    NVCC_APPEND_FLAGS=-ccbin=g++ NVCC_CCBIN=gcc ok "$X" --cross-target=jetson-thor -c lib.cu
    same "$(cpu lib.o)" AArch64
}

test_explained_commands_can_be_pasted() {
    NVCC_APPEND_FLAGS=-ccbin=g++ plan --cross-cuda="$C118HOST" --cross-target=gh200 -rdc=true lib.cu use.cu '-DX=a b' -o app
    test ! -e app
    grep -v '^nvcc-cross: ' out >pasted
    NVCC_APPEND_FLAGS=-ccbin=g++ sh -e pasted
    has <(arm ./app) ran
    same "$(ls "$TMPDIR")" ''
}

# layout_works PLACE VERSION: natively with both runtimes, and across with both backends.
layout_works() {
    ok "$X" --cross-cuda="$1" -arch=sm_80 -c hello.cu
    ok "$X" --cross-cuda="$1" hello.o -Wl,--trace -o app
    has <(grep libcudart_static out) "$1"
    lacks out /usr/local/lib/libcud
    has <(./app) ran
    ok "$X" --cross-cuda="$1" hello.o -cudart shared -o app
    has <(readelf -d app) "libcudart.so.$2"
    ok "$X" --cross-cuda="$1" --cross-target=gh200 hello.cu -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_90'
    ok "$X" --cross-cuda="$1" --cross-target=gh200 --cross-backend=clang -c sign.cu
    same "$(cpu sign.o) $(gpus sign.o)" 'AArch64 sm_90'
}

test_debian_layout() {
    layout_works "$TOOLCHAINS/debian-11.8/usr" 11
    has <(arm ./app) ran
    lacks <(readelf -d app) libcudart
}

test_conda_layout() {
    layout_works "$TOOLCHAINS/conda-12" 12
}

test_wheel_layout() {
    layout_works "$TOOLCHAINS/wheels-13.0" 13
}

test_libraries_are_judged_by_their_elf_header() {
    mkdir -p cuda/targets/{sbsa-linux,mislabelled}
    cp -rs "$C118HOST"/{bin,nvvm} cuda/
    ln -s "$C118/targets/x86_64-linux" cuda/targets/
    ln -s "$C118"/targets/x86_64-linux/{include,lib} cuda/targets/sbsa-linux/
    ln -s "$C118"/targets/sbsa-linux/{include,lib} cuda/targets/mislabelled/
    ok "$X" --cross-cuda=cuda --cross-target=aarch64-linux-gnu hello.cu -o app
    same "$(cat out)" ''
    has <(arm ./app) ran
}
