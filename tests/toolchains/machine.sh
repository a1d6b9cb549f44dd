# shellcheck shell=bash
# What the board's kernel, CPU and GPU must be able to do with a file.

VECTOR_LOOP='int a[999], b[999]; int main(int n, char **v) { for (int i = 0; i < n * 900; i++) a[i] += b[i] * n; return a[n]; }'

# opens_on SYSTEM FILE: that Debian's own loader opens it.
opens_on() {
    local root=$TOOLCHAINS/root-arm64-$1
    program opener '#include <dlfcn.h>
int main(int c, char **v) { return !dlopen(v[1], RTLD_NOW); }'
    qemu-aarch64 -L "$root" "$root/lib/aarch64-linux-gnu/ld-linux-aarch64.so.1" --inhibit-cache ./opener "./$2"
}

# agrees FILE: the verdict is that of the loaders of Debian 12 and 13. Prints on which it loads.
agrees() {
    local system loaded
    for system in debian12 debian13; do
        try opens_on $system "$1"
        # shellcheck disable=SC2154 # set by try
        loaded=$((status == 0))
        try "$X" --cross-target=gh200@$system --cross-check "$1"
        exited $((1 - loaded))
        ((!loaded)) || echo $system
    done
}

test_an_march_that_the_board_does_not_have() {
    echo "$VECTOR_LOOP" >v.c
    local orin=("$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2)
    ok "${orin[@]}" -O3 -march=armv8.5-a+sve2 v.c -o app
    warned -march=armv8.5-a+sve2 SVE
    ok "${orin[@]}" --cross-exec cc -mcpu=neoverse-v1 -c v.c
    warned 'SVE, BF16, I8MM'
    local flag
    for flag in -mcpu=native -march=armv8.2-a+fp16+dotprod -mtune=neoverse-v1 -mcpu=neoverse-v1+nosve+nobf16+noi8mm; do
        ok "${orin[@]}" $flag -c v.c
        same "$(cat out)" ''
    done
}

test_each_feature_is_told_by_its_instructions() {
    local title instruction
    while IFS='|' read -r title instruction; do
        printf '%s\n' '.arch armv8.6-a+sve+fp16' "$instruction" ret | aarch64-linux-gnu-as -o f.o
        ok "$X" --cross-target=jetson-nano --cross-check f.o
        if [[ $title ]]; then has out "has instructions of $title, which"; else lacks out instructions; fi
    done <<'END'
LSE atomics|ldaddal w0, w1, [x2]
LSE atomics|swpal x0, x1, [x2]
LSE atomics|casalb w0, w1, [x2]
RCpc loads|ldapr x0, [x1]
FP16 arithmetic|fadd h0, h1, h2
FP16 arithmetic|fmadd h0, h1, h2, h3
FP16 arithmetic|fmla v0.8h, v1.8h, v2.8h
the dot product (dotprod)|sdot v0.4s, v1.16b, v2.16b
the dot product (dotprod)|udot v0.2s, v1.8b, v2.4b[1]
SVE|ptrue p0.s
SVE|whilelo p0.b, x1, x2
BF16|bfdot v0.4s, v1.8h, v2.8h
BF16|bfdot v0.4s, v1.8h, v2.2h[1]
BF16|bfmlalt v0.4s, v1.8h, v2.8h
BF16|bfmmla v0.4s, v1.8h, v2.8h
BF16|bfcvt h0, s1
BF16|bfcvtn2 v0.8h, v1.4s
I8MM|ummla v0.4s, v1.16b, v2.16b
I8MM|usmmla v0.4s, v1.16b, v2.16b
I8MM|usdot v0.4s, v1.16b, v2.16b
|fcvt h0, s1; fcvt s0, h1; fcvtl v0.4s, v1.4h; ldaxr x0, [x1]; stlxr w0, x1, [x2]; ldr x0, [x1, x2]; paciasp; bti c
END
}

test_instructions_are_a_remark_and_common_code_gets_none() {
    program app "$VECTOR_LOOP" -O3 -march=armv8.2-a+sve
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check app
    has out 'ok ' 'instructions of SVE'
    ok "$X" --cross-target=jetson-thor --cross-check app
    lacks out SVE
    program app "$VECTOR_LOOP" -O3 -march=armv8.2-a+sve -static -s
    ok "$X" --cross-target=jetson-orin --cross-check app
    has out SVE
    program app 'int n; int main(void) { return __atomic_fetch_add(&n, 1, 5) + __sync_bool_compare_and_swap(&n, 1, 2); }' -static -s
    has <(aarch64-linux-gnu-objdump -d app) ldaddal whilelo
    try "$X" --cross-target=jetson-nano --cross-check app "$TOOLCHAINS"/root-arm64-debian13/usr/lib/aarch64-linux-gnu/lib{c.so.6,m.so.6,mvec.so.1,stdc++.so.6,gcc_s.so.1}
    lacks out instructions
}

test_page_sizes() {
    library libio.so 'int f(void) { return 0; }' -Wl,-z,max-page-size=4096
    ok "$X" --cross-target=gh200@ubuntu22.04 --cross-check libio.so
    has out unsure 'pages of 64 KiB' max-page-size=65536
    try "$X" --cross-target=gh200@rhel8 --cross-check libio.so
    refused libio.so
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check libio.so
    lacks out page
    library libio.so 'int f(void) { return 0; }'
    ok "$X" --cross-target=gh200@rhel8 --cross-check libio.so
}

test_the_loaders_path() {
    old_board
    echo 'int main(void) { return 0; }' >m.c
    local loader
    for loader in /lib64/ld-linux-x86-64.so.2 /lib/ld-linux-armhf.so.3 /lib64/ld-linux-aarch64.so.1; do
        try "${B[@]}" m.c -Wl,--dynamic-linker=$loader -o app
        refused $loader
    done
    program app 'int main(void) { return 0; }' -Wl,--dynamic-linker=/lib64/ld-linux-x86-64.so.2
    try "$X" --cross-target=gh200 --cross-check app
    refused app
    ok "${B[@]}" m.c -Wl,--dynamic-linker=/lib/aarch64-linux-gnu/ld-2.31.so -o app
}

test_packed_relocations() {
    echo 'int puts(const char *); static int n; int *p = &n, *q = &n; void f(void) { puts(""); }' >f.c
    aarch64-linux-gnu-gcc -fPIC -c f.c
    local link=(clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -shared f.o -o libf.so)
    "${link[@]}" -Wl,-z,pack-relative-relocs
    same "$(agrees libf.so | xargs)" 'debian12 debian13'
    "${link[@]}" -Wl,--pack-dyn-relocs=relr
    agrees libf.so
    try "$X" --cross-target=jetson-orin@jp6.2 --cross-check libf.so
    has out FAILS 'DT_RELR'
    "${link[@]}" -Wl,--pack-dyn-relocs=android
    same "$(agrees libf.so)" ''
}

test_an_executable_stack() {
    library m.so 'int PyInit_m(void) { return 0; }' -Wl,-z,execstack
    same "$(agrees m.so)" debian12
    has out 'executable stack'
    library libplain.so 'int f(void) { return 0; }' -Wl,-z,execstack
    ok "$X" --cross-target=gh200@debian13 --cross-check libplain.so
    has out unsure dlopen
    program app 'int f(void); int main(void) { return f(); }' libplain.so -Wl,-rpath,"\$ORIGIN"
    ok "$X" --cross-target=gh200@debian13 --cross-check libplain.so app
    lacks out unsure
}

test_static_tls_in_a_module() {
    local code='static __thread char room[SIZE]; char *PyInit_m(void) { return room; }'
    library m.so "$code" -DSIZE=1500 -ftls-model=initial-exec
    same "$(agrees m.so | xargs)" 'debian12 debian13'
    library m.so "$code" -DSIZE=1800 -ftls-model=initial-exec
    same "$(agrees m.so)" ''
    has out '1800 bytes of static TLS'
    library m.so "$code" -DSIZE=100000
    same "$(agrees m.so | xargs)" 'debian12 debian13'
}

# embed FILE...: a program with those among its data.
embed() {
    local file
    for file; do
        printf '.section .rodata\n.balign 8\n.incbin "%s"\n.byte 0\n' "$file"
    done >data.s
    program app 'int main(void) { return 0; }' data.s -Wl,-z,noexecstack
}

test_gpu_code_that_is_embedded_as_data() {
    local kind check=("$X" --cross-target=jetson-orin@jp6.2 --cross-check app)
    for kind in ptx cubin fatbin; do
        "$C126/bin/nvcc" -arch=sm_90 -$kind loads/kernel.cu -o 90.$kind
        "$C126/bin/nvcc" -arch=sm_87 -$kind loads/kernel.cu -o 87.$kind
        embed 90.$kind
        try "${check[@]}"
        has out FAILS 'no code for sm_87' 'among its data'
        embed 87.$kind
        ok "${check[@]}"
        has out 'ok ' _87
        embed 87.$kind 90.$kind
        ok "${check[@]}"
        has out unsure
    done
    "$C13/bin/nvcc" -arch=compute_75 -ptx loads/kernel.cu -o new.ptx
    embed new.ptx
    try "${check[@]}"
    has out FAILS 'PTX 9.0'
}

test_one_modules_code_does_not_excuse_anothers() {
    local nvcc=("$C126/bin/nvcc" -ccbin aarch64-linux-gnu-g++ -target-dir x86_64-linux -Xcompiler -fPIC -c)
    "${nvcc[@]}" -arch=sm_90 loads/kernel.cu
    "${nvcc[@]}" -gencode arch=compute_87,code=sm_87 -gencode arch=compute_90,code=sm_90 hello.cu
    aarch64-linux-gnu-g++ -shared kernel.o hello.o -o libab.so
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check libab.so
    has out unsure 'no code for sm_87 in 1 of its 2'
}

test_the_release_of_large_compressed_code() {
    python3 -c 'print(*(f"__global__ void k{i}(float *p) {{ p[{i}] = sinf(p[0]); }}" for i in range(60)))' >big.cu
    "$C132/bin/nvcc" -gencode arch=compute_87,code=sm_87 -Xfatbin -compress-all -fatbin big.cu
    try "$X" --cross-target=jetson-orin@jp6.2 --cross-check big.fatbin
    has out FAILS 'built with CUDA 13.2'
}

test_the_release_of_a_static_runtime_with_no_kernels() {
    local code='int cudaFree(void *); int main(void) { return cudaFree(0); }'
    program app "$code" "$ARM132/libcudart_static.a" -s -Wl,--gc-sections
    try "$X" --cross-target=jetson-orin@jp6.2 --cross-check app
    has out FAILS 'static runtime of CUDA 13'
    ok "$X" --cross-target=jetson-orin@jp7.2 --cross-check app
    program app "$code" "$C118/targets/sbsa-linux/lib/libcudart_static.a"
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check app
}

test_an_nvrtc_that_is_older_than_the_gpu() {
    library libjit.so 'int nvrtcVersion(void); int f(void) { return nvrtcVersion(); }' "$C118/targets/sbsa-linux/lib/stubs/libnvrtc.so"
    ok "$X" --cross-target=dgx-spark --cross-check libjit.so
    has out 'libnvrtc.so.11.2, which is older than that GPU'
    printf '%s\n' 'name: future' 'extends: native' 'gpu: sm_130' 'cuda-min: 13.1' >future.yaml
    try "$X" --cross-rules=future.yaml --cross-target=future --cross-check "$C13/lib64/libnvrtc.so.13"
    has out 'is NVRTC 13.0'
}

test_sm_80_runs_on_an_orin_from_jetpack_7_2() {
    "$C13/bin/nvcc" -arch=sm_80 -cubin loads/kernel.cu -o 13.cubin
    "$C126/bin/nvcc" -arch=sm_80 -cubin loads/kernel.cu -o 12.cubin
    ok "$X" --cross-target=jetson-orin@jp7.2 --cross-check 13.cubin
    has out 'ok '
    try "$X" --cross-target=jetson-orin --cross-check 12.cubin
    refused 12.cubin
}
