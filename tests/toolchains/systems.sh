# shellcheck shell=bash
# NAME@SYSTEM, the boards' own names and their CPUs, with real toolkits.

test_jetpack_6_builds() {
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 hello.cu -o app
    lacks out glibc
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    has <(readelf -d app) '[libcudart.so.12]'
}

test_jetpack_6_refuses_cuda_13() {
    try "$X" --cross-cuda="$C13" --cross-target=jetson-orin@jp6.2 hello.cu -o app
    refused 12.6 13.0
    [[ ! -e app ]]
}

test_the_system_chooses_the_toolkit() {
    unset CUDA_HOME
    export PATH=$C13/bin:$C126/bin:$C132/bin:$PATH
    has <("$X" --cross-target=jetson-orin@jp6 --version) 'release 12.6'
    has <("$X" --cross-target=jetson-thor@jp7.0 --version) 'release 13.0'
    has <("$X" --cross-target=jetson-thor@r39.2 --version) 'release 13.2'
}

test_another_os_on_the_board() {
    ok "$X" --cross-cuda="$C118HOST" --cross-target=jetson-xavier@debian12 hello.cu -o app
    has <(arm ./app) ran
}

test_the_name_on_the_box() {
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin-nano -c hello.cu
    same "$(gpus hello.o)" sm_87
    ok "$X" --cross-target=gb300 -c hello.cu
    same "$(gpus hello.o)" sm_103
    ok "$X" --cross-cuda="$TOOLCHAINS/conda-12" --cross-target=drive-thor -c hello.cu
    has <(strings hello.o) sm_101
}

test_drive_thor_with_cuda_13() {
    ok "$X" --cross-target=drive-thor --cross-cuda-libs="$ARM13" hello.cu -o app
    same "$(gpus app)" sm_110
    has <(arm ./app) ran
    ok "$X" --cross-target=drive-thor --cross-check app
}

test_dynamic_parallelism_on_orin_wherever_nvlink_can() {
    ok "$X" --cross-cuda="$C132" --cross-cuda-libs="$ARM132" --cross-target=jetson-orin -rdc=true nested.cu -o app
    same "$(gpus app)" sm_87
    has <(arm ./app) ran
    try "$X" --cross-cuda-libs="$ARM13" --cross-target=jetson-orin -rdc=true nested.cu -o app
    refused 'device runtime' sm_87
}

test_a_sysroots_libraries_give_its_symbol_versions() {
    ok "$X" --cross-cuda="$C118" --cross-target=jetson-orin@jp5 --cross-sysroot="$OLDROOT" --cross-toolkit=tk
    warned 11.8 11.4
    has tk/nvcc-cross.yaml '["GLIBC_2.31", "GLIBCXX_3.4.28", "CXXABI_1.3.12", "GCC_7.0.0"]'
    try "$X" --cross-target=gh200@rhel8 --cross-sysroot="$OLDROOT" -c hello.cu
    refused 'glibc 2.31' 'RHEL 8'
}

# features COMPILER FLAG...: 1 if it compiles for a CPU with Orin's dot product, else 0. It must print nothing.
features() {
    ok "$@" -c cpu.c
    same "$(cat out)" ''
    matching -c has_dot_product <(nm cpu.o)
}

test_the_boards_cpu_is_used_only_if_the_project_asks_for_native() {
    printf '#ifdef __ARM_FEATURE_DOTPROD\nint has_dot_product;\n#endif\nint other;\n' >cpu.c
    echo -march=native >flags
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6 --cross-toolkit=tk
    # shellcheck source=/dev/null
    source tk/env.sh
    local flag
    for flag in -O2 -mcpu=cortex-a53 -mtune=native; do
        same "$flag $(features "$CC" "$flag") $(features "$NVCC" -Xcompiler "$flag")" "$flag 0 0"
    done
    for flag in -mcpu=native -march=native -mcpu=native+nocrypto; do
        same "$flag $(features "$CC" "$flag") $(features "$NVCC" -Xcompiler "$flag")" "$flag 1 1"
    done
    same "$(features "$CC" @flags)" 1
    same "$(features "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6 -march=native)" 1
}

test_by_default_the_code_is_that_of_the_boards_own_compiler() {
    echo 'int n; void f(float *a) { __atomic_fetch_add(&n, 1, 5); for (int i = 0; i < n; i++) a[i]++; }' >loop.c
    aarch64-linux-gnu-gcc -O3 -S loop.c -o plain.s
    ok "$X" --cross-target=gh200 --cross-exec cc -O3 -S loop.c -o ours.s
    cmp plain.s ours.s
    ok "$X" --cross-target=gh200 --cross-exec cc -O3 -mcpu=native -S loop.c
    has loop.s ldaddal
}

test_native_does_not_break_common_headers() {
    printf '#include <%s>\n' cmath random cuda_fp16.h cuda_bf16.h >headers.cu
    local way cuda board backend
    for way in "$C126 jetson-orin nvcc" "$C118 gh200 nvcc" "$C13 jetson-thor nvcc" "$C13 jetson-thor clang"; do
        read -r cuda board backend <<<"$way"
        ok "$X" --cross-cuda="$cuda" --cross-target="$board" --cross-backend="$backend" -march=native -c headers.cu
        same "$way: $(cat out)" "$way: "
    done
}

# Writes tk with what release 0.1.0 had in it: its record, and shell scripts as the compilers.
write_directory_of_0_1_0() {
    ok "$X" --cross-cuda="$C126" --cross-rules=release-0.1.0/rule.yaml --cross-target=my-orin --cross-toolkit=tk
    local stamp name
    stamp=$(sed -n 's/^nvcc-stamp: //p' tk/nvcc-cross.yaml)
    sed "s|@CUDA@|$C126|; s|@STAMP@|$stamp|" release-0.1.0/nvcc-cross.yaml >tk/nvcc-cross.yaml
    rm -r release-0.1.0 tk/bin/cc tk/bin/c++ tk/nvcc-cross-exec tk/libexec/identity-*
    printf '#!/bin/sh\nexec %s --cross-cuda=%s --cross-target=my-orin "$@"\n' "$X" "$PWD/tk" >tk/bin/nvcc
    mkdir tk/libexec/compilers
    for name in aarch64-linux-gnu-g{cc,++}; do
        printf '#!/bin/sh\nexec /usr/bin/%s -DMINE "$@"\n' "$name" >"tk/libexec/compilers/$name"
        chmod +x "tk/libexec/compilers/$name"
        echo "libexec/compilers/$name" >>tk/libexec/contents
    done
}

test_a_directory_of_0_1_0_is_migrated_on_first_use() {
    write_directory_of_0_1_0
    local cxx=$PWD/tk/libexec/compilers/aarch64-linux-gnu-g++ job jobs=()
    for job in 1 2 3; do
        tk/bin/nvcc -ccbin "$cxx" -c hello.cu -o "$job.o" &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job"; done
    has tk/nvcc-cross.yaml 'format: 4' '--cross-rules=/work/rule.yaml'
    ok "$cxx" 1.o -lcudart -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    ok tk/bin/cc --cross-explain -c plain.c
    has out -DMINE
    # Build trees name the old compilers, so those also outlast a new directory in that place.
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin --cross-toolkit=tk
    ok "$cxx" 1.o -lcudart -o app
}

test_a_directory_of_0_1_0_that_cannot_be_replaced_keeps_working() {
    write_directory_of_0_1_0
    echo mine >tk/notes.txt
    ok tk/bin/nvcc -ccbin "$PWD/tk/libexec/compilers/aarch64-linux-gnu-g++" -c hello.cu
    same "$(cat out tk/notes.txt)" mine
    has tk/nvcc-cross.yaml 'format: 1'
ok tk/bin/nvcc hello.cu -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    ok tk/bin/nvcc --cross-explain -c hello.cu
    has out -DMINE
    lacks out -mcpu -mtune
}
