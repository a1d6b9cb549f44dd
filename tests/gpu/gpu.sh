# shellcheck shell=bash
# Self-checking programs on a real GPU. Without one they are built, and then the test is skipped.
# With GPU_PROGRAMS=DIR they are also kept there, to run on another machine: each exits 0 if it is right.
# With GPU_TARGET=gh200 they are aarch64 programs, which run under qemu through rig/ and need a Hopper.

sources=$TESTS/gpu
gpu=${GPU_ARCH:-$({ nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null || echo 9.0; } | sed -n '1s/^/sm_/; 1s/\.//p')}

# build BACKEND ARGUMENT...
build() {
    link --cross-backend="$1" -arch="$gpu" "${@:2}"
}

link() {
    "$X" ${GPU_TARGET:+"--cross-target=$GPU_TARGET" "--cross-cuda-libs=$ARM13/nvidia/cu13/lib" -cudart shared} "$@"
}

run() {
    ${GPU_TARGET:+rig/run} "./$1"
}

only_for_this_machine() {
    [[ -z ${GPU_TARGET:-} ]] || skip 'this GPU test uses the tools or the runtime of this machine'
}

need_gpu() {
    [[ -z ${GPU_TARGET:-} ]] || "$sources/rig/build" "$C13/lib64/libcudart.so" rig
    [[ -z ${GPU_TARGET:-} || -z ${GPU_PROGRAMS:-} ]] || cp -r rig "$GPU_PROGRAMS"
    [[ -z ${GPU_PROGRAMS:-} ]] || install -D -t "$GPU_PROGRAMS" "$@"
    nvidia-smi -L >/dev/null 2>&1 || skip 'there is no GPU'
}

all_right() {
    need_gpu "$@"
    local program
    for program; do
        same "$program: $(run "$program")" "$program: right"
    done
}

test_separate_compilation() {
    local first second
    for first in nvcc clang; do
        build "$first" -dc "$sources/callee.cu" -o "callee-$first.o"
        build "$first" -dc "$sources/caller.cu" -o "caller-$first.o"
    done
    for first in nvcc clang; do
        for second in nvcc clang; do
            link "caller-$first.o" "callee-$second.o" -o "separate-$first-$second"
        done
    done
    # PTX alone for one GPU beside code for another takes clang through its separate steps.
    build clang -gencode arch=compute_75,code=compute_75 -rdc=true "$sources"/calle[er].cu -o separate-clang-steps
    all_right separate-*
}

# mixed_programs NAME FLAG: links each backend's launches with each backend's kernels.
mixed_programs() {
    local first second
    for first in nvcc clang; do
        build "$first" "$2" "$sources"/{launches,kernels}.cu
        mv launches.o "launches-$first.o"
        mv kernels.o "kernels-$first.o"
    done
    for first in nvcc clang; do
        for second in nvcc clang; do
            build nvcc "launches-$first.o" "kernels-$second.o" -o "$1-$first-$second"
        done
    done
    all_right "$1"-*
}

test_kernels_in_another_file_from_the_host_and_the_device() {
    mixed_programs relocatable -dc
}

test_kernels_in_another_whole_program_object() {
    mixed_programs whole -c
}

test_static_variables_with_rdc() {
    build clang -DUNIT=1 -dc "$sources/statics.cu" -o first.o
    build clang -DUNIT=2 -rdc=true "$sources/statics.cu" first.o -o statics
    all_right statics
}

test_device_math_the_library_and_managed_variables() {
    local flags=(--extended-lambda -D_GLIBCXX_ASSERTIONS "$sources/library.cu")
    build clang -rdc=true "${flags[@]}" -o library-relocatable
    build clang -O2 "${flags[@]}" -o library-whole
    all_right library-*
}

test_what_nvcc_defines_and_clang_would_not() {
    build nvcc -w "$sources/semantics.cu" -o semantics-nvcc
    build clang -w "$sources/semantics.cu" -o semantics-whole
    build clang -w -rdc=true "$sources/semantics.cu" -o semantics-relocatable
    "$TOOLS/cuobjdump" -ptx semantics-whole >semantics.ptx
    has semantics.ptx ld.const _ZL7written '.global .align 4 .b8 _ZL5table'
    lacks semantics.ptx fence.sc setp.nan.f32
    all_right semantics-{nvcc,whole,relocatable}
}

# same_digest PROGRAM...: each is right, and prints what the first does.
same_digest() {
    need_gpu "$@"
    local program
    has <(run "$1") right
    for program; do
        same "$program: $(run "$program")" "$program: $(run "$1")"
    done
}

test_floats_become_integers_as_under_nvcc() {
    build nvcc -w "$sources/conversions.cu" -o conversions-nvcc
    build clang -w "$sources/conversions.cu" -o conversions-clang
    build clang -w -G "$sources/conversions.cu" -o conversions-debug
    build clang -w -use_fast_math "$sources/conversions.cu" -o conversions-fast
    same_digest conversions-{nvcc,clang,debug,fast}
}

test_strings_and_names_that_look_like_ir() {
    build nvcc "$sources/lookalikes.cu" -o lookalikes-nvcc
    build clang "$sources/lookalikes.cu" -o lookalikes-whole
    build clang -rdc=true "$sources/lookalikes.cu" -o lookalikes-relocatable
    build clang -G -g "$sources/lookalikes.cu" -o lookalikes-debug
    all_right lookalikes-*
}

# older_clang NAME TOOLKIT CLANG: builds all that needs no dynamic parallelism, as NAME-*.
older_clang() {
    only_for_this_machine
    local name flags=(--cross-cuda="$2" --cross-clang="$3" -std=c++17 -w -O2)
    for name in semantics speed lookalikes; do
        build clang "${flags[@]}" "$sources/$name.cu" -o "$1-$name"
    done
    build clang "${flags[@]}" -rdc=true "$sources"/calle[er].cu -o "$1-separate"
    build clang "${flags[@]}" -rdc=true "$sources/lookalikes.cu" -o "$1-lookalikes-relocatable"
    build clang "${flags[@]}" -DUNIT=1 -dc "$sources/statics.cu" -o first.o
    build clang "${flags[@]}" -DUNIT=2 -rdc=true "$sources/statics.cu" first.o -o "$1-statics"
    build nvcc --cross-cuda="$2" -c "$sources/kernels.cu"
    build clang "${flags[@]}" "$sources/launches.cu" kernels.o -o "$1-launches"
    [[ $3 == *-15 ]] || build clang "${flags[@]}" --extended-lambda "$sources/library.cu" -o "$1-library"
    for name in exact conversions; do
        build nvcc --cross-cuda="$2" -std=c++17 -w "$sources/$name.cu" -o "$name-$1-nvcc"
        build clang "${flags[@]}" "$sources/$name.cu" -o "$name-$1"
    done
    # Both sides must have one name for a static kernel, and one layout for max_align_t.
    name='local_kernelPi__intern__[0-9a-f_]{8,}'
    readelf -p .rodata "$1-statics" | matching -oE "$name" | sort -u >host-names
    same "$(wc -l <host-names) $("$TOOLS/cuobjdump" -elf "$1-statics" | matching -oE "$name" | sort -u)" "2 $(cat host-names)"
    [[ $3 == *-15 ]] || has <("$TOOLS/cuobjdump" -ptx "$1-library") 'shared_type_param_0[64]'
    need_gpu {exact,conversions}-"$1"* "$1"-*
    all_right "$1"-*
    same_digest "exact-$1"{-nvcc,}
    same_digest "conversions-$1"{-nvcc,}
}

test_the_oldest_clang_for_cuda_11() {
    older_clang clang15 "$C118" clang++-15
}

test_the_oldest_clang_for_cuda_12() {
    older_clang clang17 "$C126" "$CLANG17"
}

test_clang_19() {
    older_clang clang19 "$C126" clang++-19
}

test_wide_copies_and_wmma() {
    build clang -O1 "$sources/speed.cu" -o speed
    "$TOOLS/cuobjdump" -ptx speed >speed.ptx
    has speed.ptx ld.global.v4.b32 st.shared.v4.b32 m16n16k16.shared.f16
    lacks speed.ptx isspacep ld.global.b8 ld.global.b64 m16n16k16.f16
    all_right speed
}

test_dynamic_parallelism_in_one_step() {
    build nvcc -rdc=true "$sources/nested.cu" -o nested-nvcc
    build clang -rdc=true "$sources/nested.cu" -o nested-clang
    all_right nested-{nvcc,clang}
}

test_dynamic_parallelism() {
    only_for_this_machine
    local backend
    for backend in nvcc clang; do
        build "$backend" -dc "$sources/nested.cu" -o object.o
        build "$backend" -dlink object.o -o linked.o
        g++ object.o linked.o -L"$C13/lib64" -lcudart_static -o "nested-$backend-g++"
        "$X" object.o linked.o -o "nested-$backend-relinked"
    done
    # A second unit with a device link of its own, in the same program.
    cp "$sources"/{nested.cu,check.h} .
    build nvcc -Dinner=inner2 -Douter=outer2 -Dmain=second -dc nested.cu -o second.o
    build nvcc -dlink second.o -o second-linked.o
    echo 'int second(); extern "C" int __real_main(); extern "C" int __wrap_main() { second(); return __real_main(); }' >both.cpp
    g++ both.cpp second.o second-linked.o object.o linked.o -Wl,--wrap=main -L"$C13/lib64" -lcudart_static -o two-units
    need_gpu two-units nested-*
    all_right nested-*
    same "$(./two-units | xargs)" 'right right'
}

test_exact_arithmetic_is_identical_on_both_backends() {
    build nvcc "$sources/exact.cu" -o exact-nvcc
    build clang "$sources/exact.cu" -o exact-clang
    same_digest exact-{nvcc,clang}
}

test_the_kernel_of_an_aarch64_object_runs() {
    only_for_this_machine
    [[ $gpu == sm_90 ]] || skip 'the GPU is not a Hopper, which gh200 code needs'
    local backend
    for backend in nvcc clang; do
        "$X" --cross-target=gh200 --cross-backend="$backend" -c "$sources/foreign.cu"
        same "$(cpu foreign.o)" AArch64
        aarch64-linux-gnu-objcopy -O binary -j .nv_fatbin foreign.o "foreign-$backend.fatbin"
    done
    "$X" "$sources/load_foreign.cpp" -lcuda -o load-foreign
    need_gpu load-foreign foreign-*.fatbin
    same "$(./load-foreign foreign-nvcc.fatbin) $(./load-foreign foreign-clang.fatbin)" 'right right'
}

test_an_aarch64_program_launches_its_kernels() {
    [[ $gpu == sm_90 ]] || skip 'the GPU is not a Hopper, which gh200 code needs'
    local GPU_TARGET=gh200
    "$sources/rig/build" "$C13/lib64/libcudart.so" rig
    # This much of the rig works without a GPU.
    printf '#include <cstdio>\nint main() { puts(cudaGetErrorName(cudaErrorNotReady)); }\n' >name.cu
    link name.cu -o name
    same "$(cpu name) $(run name)" 'AArch64 cudaErrorNotReady'
    build nvcc -rdc=true "$sources"/calle[er].cu -o aarch64-nvcc
    build clang -rdc=true "$sources"/calle[er].cu -o aarch64-clang
    all_right aarch64-{nvcc,clang}
}
