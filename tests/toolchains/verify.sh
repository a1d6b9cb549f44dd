# shellcheck shell=bash
# The verdict on finished files, after a link and from --cross-check.

test_orin_with_cuda_11_loads_on_no_jetpack() {
    try "$X" --cross-cuda="$C118HOST" --cross-target=jetson-orin hello.cu -o app
    refused 'any JetPack' GLIBC_2.34 GLIBC_2.31 libcudart.so.11.0 --cross-sysroot
    [[ ! -e app ]]
    ok "$X" --cross-cuda="$C118HOST" --cross-target=jetson-orin --cross-sysroot="$OLDROOT" hello.cu -o app
}

test_a_bare_name_says_which_jetpacks() {
    ok "$X" --cross-target=jetson-orin hello.cu -lcublas -Xlinker --as-needed -o app
    warned 'app loads on JetPack 7.2, and needs libcudart.so.13 on'
    same "$(wc -l <out)" 1
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin hello.cu -o app
    warned 'app loads on JetPack 6.0' 6.2 libcudart.so.12
    lacks out 'JetPack 5' 'JetPack 7'
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check app
    has out 'ok ' 'program; sm_87'
}

test_a_symbol_newer_than_the_board_on_every_route() {
    local route
    for route in --cross-backend=nvcc --cross-backend=clang '-shared -Xcompiler -fPIC'; do
        # shellcheck disable=SC2086 # several words
        try "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 $route loads/random.cu -o app
        refused 'GLIBC_2.36 (for arc4random)' 2.35
        [[ ! -e app ]]
    done
    cp loads/random.cu random.cpp
    try "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 random.cpp -o app
    refused arc4random
}

test_ptx_newer_than_the_boards_driver() {
    cp -a "$OLDROOT" root
    echo '# R35 (release), REVISION: 4.1, BOARD: t186ref, EABI: aarch64' >root/etc/nv_tegra_release
    try "$X" --cross-cuda="$C118" --cross-target=jetson-orin --cross-sysroot=root -ptx lib.cu loads/kernel.cu
    refused 'kernel.ptx cannot work' 'lib.ptx cannot work' 'PTX 7.8' 11.4
    [[ ! -e lib.ptx ]]
    [[ ! -e kernel.ptx ]]
    ok "$X" --cross-cuda="$C118" --cross-target=jetson-orin --cross-sysroot=root -cubin loads/kernel.cu
    ok "$X" --cross-target=jetson-orin@jp5 --cross-check kernel.cubin
    has out 'GPU code; sm_87'
}

test_nothing_hides_code_for_another_gpu() {
    ok "$X" --cross-target=aarch64-linux-gnu -gencode arch=compute_80,code=sm_80 -c loads/kernel.cu
    ok "$X" --cross-target=jetson-thor -c hello.cu
    aarch64-linux-gnu-gcc -c loads/caller.c
    aarch64-linux-gnu-gcc -flto -c loads/caller.c -o lto.o
    aarch64-linux-gnu-ld -r hello.o kernel.o -o merged.o
    ar rc libbad.a kernel.o
    echo 'INPUT(libbad.a)' >libscript.so
    local inputs
    for inputs in 'caller.o lib.cu -L. -lscript' 'lto.o lib.cu libbad.a' 'hello.o -Xlinker -u,launch libbad.a' merged.o; do
        # shellcheck disable=SC2086 # several words
        try "$X" --cross-target=jetson-thor $inputs -o app
        refused 'no code for sm_110' 'only sm_80'
        [[ ! -e app ]]
    done
    try "$X" --cross-target=jetson-thor -r hello.o kernel.o -o both.o
    refused 'both.o cannot work' '(from kernel.o)'
    ok "$X" --cross-target=jetson-thor hello.o libbad.a -o app
}

test_a_source_that_is_only_for_another_gpu() {
    printf '__global__ void h() { asm volatile("wgmma.fence.sync.aligned;"); }\nvoid hopper() { h<<<1, 128>>>(); }\n' >h.cu
    printf 'app:\n\tnvcc -c -gencode arch=compute_90a,code=sm_90a h.cu\n\tnvcc -c hello.cu\n\tnvcc hello.o h.o -o app\n' >Makefile
    local orin=(--cross-cuda="$C126" --cross-target=jetson-orin@jp6.2)
    try "$X" "${orin[@]}" --cross-exec make
    did_fail
    warned 'only for sm_90a' --cross-allow=gpu-code
    ok "$X" "${orin[@]}" --cross-allow=gpu-code --cross-exec make
    warned 'no code for sm_87' h.o
    same "$(gpus app)" 'sm_87 sm_90a'
}

test_empty_modules_are_no_fault() {
    echo 'int unused;' >empty.cu
    ok "$X" --cross-target=aarch64-linux-gnu -c empty.cu
    ok "$X" --cross-target=jetson-thor -c hello.cu
    # The device link is for the toolkit's default GPU, or for the one named.
    local flags
    for flags in '' -arch=sm_90 -arch=sm_120 -G '-Xfatbin -compress-all'; do
        # shellcheck disable=SC2086 # may be no word
        ok "$X" --cross-target=aarch64-linux-gnu $flags hello.o empty.o -o app
        ok "$X" --cross-target=jetson-thor --cross-check app
        same "$(xargs <out)" 'ok app program; sm_110, compute_110'
    done
}

test_the_device_runtime_is_no_fault() {
    ok "$X" --cross-target=jetson-thor --cross-cuda-libs="$ARM13" -rdc=true nested.cu -o app
    same "$(cat out)" ''
}

test_nvidias_libraries_with_modules_for_single_gpus() {
    printf '%s\n' 'name: pc' 'extends: native' 'gpu: sm_90' '---' 'name: old-pc' 'extends: native' 'gpu: sm_70' >pc.yaml
    ok "$X" --cross-rules=pc.yaml --cross-target=pc --cross-check "$C13"/lib64/libcublas{,Lt}.so.13
    has out 'chooses its modules by GPU'
    lacks out unsure
    try "$X" --cross-rules=pc.yaml --cross-target=old-pc --cross-check "$C13"/lib64/libcublasLt.so.13
    has out FAILS 'no code for sm_70'
}

test_a_wrapper_that_changed_its_compiler() {
    script cxx ". $PWD/conf" "exec \$REAL \"\$@\""
    echo REAL=aarch64-linux-gnu-g++ >conf
    ok "$X" --cross-target=jetson-thor -ccbin "$PWD/cxx" -c lib.cu
    echo REAL=g++ >conf
    try "$X" --cross-target=jetson-thor -ccbin "$PWD/cxx" -c lib.cu
    refused x86_64 "$PWD/cxx"
    [[ ! -e lib.o ]]
}

test_a_run_path_that_the_compiler_adds() {
    script cxx "exec aarch64-linux-gnu-g++ \"\$@\" -Wl,-rpath,/usr/aarch64-linux-gnu/lib"
    ok "$X" --cross-target=gh200 -ccbin "$PWD/cxx" plain.c -o app
    warned 'run path /usr/aarch64-linux-gnu/lib'
}

test_an_object_from_another_major_release() {
    ok "$X" --cross-cuda="$C118" -arch=sm_80 -c hello.cu
    ok "$X" -arch=sm_80 hello.o -o app
    warned hello.o 11.8 13.0
}

test_probes_are_left_alone() {
    local xavier=("$X" --cross-cuda="$C118HOST" --cross-target=jetson-xavier)
    ok "${xavier[@]}" plain.c -o /dev/null
    ok "${xavier[@]}" plain.c --dryrun
    cp "$X" a.out
    ok "${xavier[@]}" plain.c -Wl,--version
    cmp "$X" a.out
    ok "$X" --cross-target=jetson-orin plain.c
    same "$(cat out)" ''
}

test_check_lists_every_cause() {
    "$C118/bin/nvcc" -ccbin aarch64-linux-gnu-g++-11 -gencode arch=compute_90,code=sm_90 hello.cu -o app
    try env -u CUDA_HOME PATH= "$X" --cross-target=jetson-orin@jp5 --cross-check app
    refused app
    has out 'no code for sm_87' GLIBC_2.34
    [[ -s app ]]
}

test_check_sees_a_static_runtime_that_is_too_new() {
    local mode
    for mode in -compress=false -compress-all; do
        ok "$X" --cross-target=jetson-orin --cross-cuda-libs="$ARM13" -Xfatbin $mode hello.cu -o app
        warned 'app loads on JetPack 7.2'
        try "$X" --cross-target=jetson-orin@jp6.2 --cross-check app
        has out FAILS 'built with CUDA 13.0' 12.6
    done
}

test_check_finds_a_stray_in_a_tree() {
    mkdir -p tree/bin tree/lib
    ok "$X" --cross-target=jetson-thor hello.cu -o tree/bin/app
    gcc -shared -fPIC plain.c -o tree/lib/libstray.so
    try "$X" --cross-target=jetson-thor --cross-check tree
    refused libstray.so
    has out 'ok      tree/bin/app'
}

test_check_reads_a_wheel() {
    local cpu
    for cpu in aarch64 x86_64; do
        aarch64-linux-gnu-gcc -shared -fPIC plain.c -o "kern.cpython-311-$cpu-linux-gnu.so"
        python3 -m zipfile -c "kern-0.1-cp311-cp311-linux_$cpu.whl" "kern.cpython-311-$cpu-linux-gnu.so"
    done
    ok "$X" --cross-target=gh200@debian12 --cross-check kern-*_aarch64.whl
    try "$X" --cross-target=gh200@debian12 --cross-check kern-*_x86_64.whl
    refused x86_64
    has out 'is tagged linux_x86_64' 'named as a module for x86_64-linux-gnu'
    same "$(ls -A "$TMPDIR")" ''
}

test_check_refuses_a_damaged_member_and_a_file_that_takes_too_much_memory() {
    cp "$X" tool
    python3 -m zipfile -c tool-1-py3-none-any.whl tool
    printf damage | dd of=tool-1-py3-none-any.whl bs=1 seek=9000 conv=notrunc status=none
    try "$X" --cross-check tool-1-py3-none-any.whl
    refused tool-1-py3-none-any.whl
    has out 'is damaged at tool'
    # Its data ends before the size that the archive states.
    python3 -m zipfile -c short-1-py3-none-any.whl tool
    python3 -c 'import struct, sys; size = int(sys.argv[1]); f = open("short-1-py3-none-any.whl", "r+b"); data = f.read()
f.seek(0); f.write(data.replace(struct.pack("<I", size), struct.pack("<I", size + 1)))' "$(stat -c %s tool)"
    try "$X" --cross-check short-1-py3-none-any.whl
    has out 'is damaged at tool'
    python3 -c 'import sys; sys.stdout.buffer.write(bytes.fromhex("50ed55ba01001000" + "00" * 8) * 2000000)' >many.fatbin
    try prlimit --data=$((32 << 20)) "$X" --cross-check many.fatbin
    refused 'out of memory' many.fatbin
}

test_check_compares_layouts() {
    try "$X" --cross-target=jetson-thor --cross-check layouts/flags.cu -DUNUSED
    refused layouts/flags.cu
    has out FAILS Flags
    ok "$X" --cross-check layouts/flags.cu
    has out 'layouts agree in 1 kernel'
    "$C13/bin/nvcc" -ccbin aarch64-linux-gnu-g++ -I"$C13/include" -arch=sm_110 -g -G -c layouts/flags.cu
    try "$X" --cross-target=jetson-thor --cross-check flags.o
    has out FAILS Flags
    same "$(ls -A "$TMPDIR")" ''
}

# loads ROOT PROGRAM: runs it with that root's loader and libraries alone, and every symbol bound at once.
loads() {
    local folders=$1/lib/aarch64-linux-gnu:$1/usr/lib/aarch64-linux-gnu:$ARM13/nvidia/cu13/lib
    qemu-aarch64 -E LD_BIND_NOW=1 "$1/lib/aarch64-linux-gnu/ld-linux-aarch64.so.1" --inhibit-cache \
        --library-path "$folders" "$2"
}

test_the_verdict_agrees_with_a_real_load() {
    local -A roots=([debian11]=$OLDROOT [debian12]=$TOOLCHAINS/root-arm64-debian12 [debian13]=$TOOLCHAINS/root-arm64-debian13)
    local build=("$X" --cross-target=aarch64-linux-gnu) count=0 system compiler program loaded
    local -A outcomes=()
    make_program() {
        ok "${build[@]}" "$@" -o "program$((++count))"
    }
    for system in "${!roots[@]}"; do
        for compiler in aarch64-linux-gnu-g++-11 aarch64-linux-gnu-g++-12; do
            make_program --cross-sysroot="${roots[$system]}" -ccbin $compiler loads/waits.cpp
            make_program --cross-sysroot="${roots[$system]}" -ccbin $compiler loads/weak.c
        done
        make_program --cross-sysroot="${roots[$system]}" --cross-cuda="$C118" hello.cu
        make_program --cross-sysroot="${roots[$system]}" --cross-cuda-libs="$ARM13" hello.cu
    done
    make_program --cross-backend=clang hello.cu
    make_program --cross-sysroot="$OLDROOT" -ccbin clang++-19 loads/waits.cpp
    make_program -ccbin clang++-19 loads/waits.cpp
    make_program loads/random.cu
    make_program -Xcompiler -static plain.c
    aarch64-linux-gnu-gcc -c plain.c
    clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -Wl,-z,pack-relative-relocs plain.o -o "program$((++count))"
    for program in program*; do
        for system in "${!roots[@]}"; do
            if readelf -l "$program" | matching INTERP | grep -q .; then
                try loads "${roots[$system]}" "./$program"
            else
                try qemu-aarch64 "./$program"
            fi
            # shellcheck disable=SC2154 # set by try
            loaded=$((status == 0))
            mv out load
            try "$X" --cross-target="aarch64-linux-gnu@$system" --cross-check "$program"
            ((status == 1 - loaded)) || complain "$program on $system:" "$(cat load out)"
            outcomes[$system $loaded]=1
        done
    done
    # Everything loads on the newest, and on each of the others some programs do and some do not.
    same "${#outcomes[@]}" 5
}
