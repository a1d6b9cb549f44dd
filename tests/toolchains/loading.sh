# shellcheck shell=bash disable=SC2016 # $ORIGIN is for the loader
# The verdict follows libraries and symbols as the target's loader does.

# The board's own loader opens the library.
opens() {
    printf '#include <dlfcn.h>\nint main(int c, char **v) { return !dlopen(v[1], RTLD_NOW); }\n' >opener.c
    "${B[@]}" -cudart none opener.c -ldl -o opener
    qemu-aarch64 -L board ./opener "./$1"
}

test_the_verdict_equals_the_real_loaders_on_generated_files() {
    ok python3 -B "$TESTS/loader/compare.py" "$X" "${LOADER_SEED:-0}" "${LOADER_COUNT:-300}" debian11="$OLDROOT" \
        debian12="$TOOLCHAINS/root-arm64-debian12" debian13="$TOOLCHAINS/root-arm64-debian13"
    cat out
}

test_symbols_of_newer_headers_that_an_older_libc_leaves_unversioned() {
    old_board
    printf '#include <memory>\nstd::shared_ptr<int> copy(const std::shared_ptr<int> &p) { return p; }\n' >f.cpp
    aarch64-linux-gnu-g++-11 -O2 -fPIC -c f.cpp
    try "${B[@]}" --cross-exec c++ -shared f.o -o libf.so
    refused __libc_single_threaded GLIBC_2.32 "target's own headers"
    [[ ! -e libf.so ]]
    ok "${B[@]}" --cross-allow=symbol-version --cross-exec c++ -shared f.o -o libf.so
    try opens libf.so
    did_fail
    # Nor may a library that is still to come hide it.
    try "${B[@]}" -cudart shared -shared f.o loads/kernel.cu -o libk.so
    refused __libc_single_threaded
    try "$X" --cross-target=jetson-orin@jp5.1 --cross-check libf.so
    refused libf.so
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check libf.so
    has out 'ok '

    local symbol
    for symbol in stat arc4random __isoc23_strtol _ZSt28__throw_bad_array_new_lengthv __aarch64_ldadd4_acq_rel; do
        library libg.so "int $symbol(); int g(void) { return $symbol(); }" -w
        try "$X" --cross-target=jetson-orin@jp5.1 --cross-check libg.so
        refused libg.so
    done
    library libg.so 'int puts(const char *); int g(void) { return puts(""); }'
    ok "$X" --cross-target=jetson-orin@jp5.1 --cross-check libg.so
    has out 'ok '
}

test_a_static_libstdcxx_that_needs_a_newer_libc() {
    old_board
    rm -r board/usr/include/c++ board/usr/lib/gcc
    printf '#include <string>\nextern "C" int f(const char *s) { return std::stoi(s); }\n' >f.cpp
    try "${B[@]}" -shared -static-libstdc++ f.cpp -o libf.so
    refused libf.so __libc_single_threaded
}

test_a_missing_library_fails_with_a_sysroot_and_is_named_without() {
    old_board
    library libvision.so.406 'int f(void) { return 0; }'
    library dist/libapp.so 'int f(void); int g(void) { return f(); }' libvision.so.406
    try "${B[@]}" --cross-check dist
    has out FAILS 'needs libvision.so.406, but the sysroot has none'
    ok "$X" --cross-target=jetson-orin@jp5.1 --cross-check dist
    has out unsure 'whether the target has libvision.so.406'
    cp libvision.so.406 dist/libvision.so.4.6.0
    try "${B[@]}" --cross-check dist
    has out 'dist/libvision.so.4.6.0 has no link of that name'

    mkdir -p board/opt/vision
    cp libvision.so.406 board/opt/vision
    echo /opt/vision >board/etc/ld.so.conf.d/vision.conf
    ok "${B[@]}" --cross-check dist/libapp.so
    has out 'ok '
}

test_the_sysroot_is_the_truth_about_cuda() {
    old_board
    library libapp.so 'int cudaFree(void *); int g(void) { return cudaFree(0); }' "$C118/targets/sbsa-linux/lib/libcudart.so"
    try "${B[@]}" --cross-check libapp.so
    has out FAILS libcudart.so.11.0
    mkdir -p board/usr/local/cuda/lib64
    cp -L "$C118/targets/sbsa-linux/lib/libcudart.so.11.0" board/usr/local/cuda/lib64
    ok "${B[@]}" --cross-check libapp.so
    has out unsure 'no run path leads there'
    echo /usr/local/cuda/lib64 >board/etc/ld.so.conf.d/cuda.conf
    ok "${B[@]}" --cross-check libapp.so
    has out 'ok '
}

test_a_sysroot_needs_no_headers_for_a_check() {
    old_board
    rm -r board/usr/include
    library libf.so 'int f(void) { return 0; }'
    ok "${B[@]}" --cross-check libf.so
}

test_a_need_by_a_path_of_this_machine() {
    old_board
    echo 'int helper(void) { return 0; }' | aarch64-linux-gnu-gcc -shared -nostdlib -x c - -o libh.so
    echo 'int helper(void); int main(void) { return helper(); }' >m.c
    ok "${B[@]}" m.c "$PWD/libh.so" -o app
    warned "needs $PWD/libh.so, a file of this machine" soname
    try "$X" --cross-target=jetson-orin@jp5.1 --cross-check app libh.so
    has out FAILS "needs $PWD/libh.so"
    mkdir sub
    mv libh.so sub
    ok "${B[@]}" m.c sub/libh.so -o app
    try "${B[@]}" --cross-check app
    has out FAILS 'needs sub/libh.so, by that very path'
}

test_a_shipped_library_is_read_and_one_off_the_path_excuses_nothing() {
    mkdir -p dist/lib dist/old
    printf '#include <vector>\nint f(int n) { std::vector<int> v; while (n--) v.push_back(n); return v.size(); }\n' >f.cpp
    aarch64-linux-gnu-g++ -shared -fPIC f.cpp -Wl,-rpath,'$ORIGIN/lib' -o dist/libf.so
    echo 'not a library' >dist/lib/libstdc++.so.6
    try "$X" --cross-target=jetson-orin@jp5.1 --cross-check dist/libf.so
    has out FAILS 'dist/lib/libstdc++.so.6 is no shared library'
    cp -L /usr/aarch64-linux-gnu/lib/libstdc++.so.6 dist/lib
    try "$X" --cross-target=jetson-orin@jp5.1 --cross-check dist/libf.so
    has out FAILS 'loads dist/lib/libstdc++.so.6, which needs GLIBC_2.3'

    rm -r dist/lib dist/libf.so
    program dist/app '#include <stdlib.h>
int main(void) { return arc4random(); }'
    local root
    for root in "$OLDROOT" "$TOOLCHAINS/root-arm64-debian12"; do
        cp -L "$root/lib/aarch64-linux-gnu/libc.so.6" dist/old
        try "$X" --cross-target=jetson-orin@jp6.2 --cross-check dist
        has out 'FAILS   dist/app' GLIBC_2.36
    done
}

test_a_tree_that_is_staged_for_installation() {
    old_board
    echo /usr/local/lib >board/etc/ld.so.conf.d/libc.conf
    library board/usr/local/lib/libown.so.1 'int old(void) { return 0; }'
    library stage/usr/local/lib/libown.so.1 'int new(void) { return 0; }'
    library stage/opt/x/lib/libother.so 'int other(void) { return 0; }'
    library stage/usr/bin/plugin.so 'int new(void), other(void); int f(void) { return new() + other(); }' \
        stage/usr/local/lib/libown.so.1 stage/opt/x/lib/libother.so -Wl,-rpath,/opt/x/lib
    ok "${B[@]}" --cross-check stage
    lacks out unsure
}

test_a_run_path_into_the_build_tree_is_unsure() {
    library build/libown.so 'int f(void) { return 0; }'
    program build/app 'int f(void); int main(void) { return f(); }' build/libown.so -Wl,-rpath,"$(pwd -P)/build"
    ok "$X" --cross-target=gh200@debian12 --cross-check build
    has out 'unsure  build/app' 'a run path of this machine'
}

test_what_looks_like_a_library_and_is_none() {
    ok "$X" --cross-target=jetson-thor@jp7.0 --cross-toolkit=tk
    mkdir dist
    local stubs=$C118/targets/sbsa-linux/lib/stubs
    cp -L tk/lib64/libcudart.so dist/libcudart.so.13
    cp "$stubs"/lib{cuda,cublas,nvidia-ml}.so dist
    : >dist/libempty.so.1
    echo libtext.so.1 >dist/libtext.so
    echo 'INPUT(libfine.so.1)' >dist/libscript.so
    library dist/libfine.so.1 'int f;'
    ln -s libfine.so.1 dist/libfine.so
    ln -s libgone.so.1 dist/libgone.so
    ln -s "$PWD/dist/libfine.so.1" dist/libhere.so
    try "$X" --cross-target=jetson-thor@jp7.0 --cross-check dist
    exited 1
    same "$(awk '$1 == "FAILS" { print $2 }' out | xargs -n1 basename | xargs)" \
        'libcublas.so libcuda.so libcudart.so.13 libempty.so.1 libgone.so libhere.so libnvidia-ml.so libtext.so'
    has out 'import library' "NVIDIA's stubs" 'is empty' 'which is not there' 'a file of this machine' 'is text'
    ok "$X" --cross-target=gh200 --cross-check "$C118/targets/sbsa-linux/lib/libcudart.so.11.0"
    mkdir outer
    ln -s ../dist/libfine.so.1 outer
    ok "$X" --cross-target=gh200 --cross-check outer
    has out unsure 'is shipped too'
}

test_a_function_that_is_newer_than_the_runtime() {
    mkdir dist
    program dist/app 'int cudaMemGetLocationInfo(void); int main(void) { return cudaMemGetLocationInfo(); }' \
        "$ARM135/libcudart.so.13" -Wl,-rpath,'$ORIGIN'
    try "$X" --cross-target=jetson-thor@jp7.2 --cross-check dist
    has out FAILS 'needs cudaMemGetLocationInfo, but JetPack 7.2 has CUDA 13.2'
    cp -L "$ARM132/libcudart.so.13" dist
    try "$X" --cross-target=jetson-thor@jp7.2 --cross-check dist
    has out FAILS 'dist/libcudart.so.13 has no such symbol'
    cp -L "$ARM135/libcudart.so.13" dist
    ok "$X" --cross-target=jetson-thor@jp7.2 --cross-check dist
}

test_a_library_without_its_device_link() {
    printf '__device__ int bump(int);\n__global__ void k(int *p) { *p = bump(*p); }\nextern "C" void go() { k<<<1, 1>>>(0); }\n' >a.cu
    try in_target sh -c 'nvcc -dc -Xcompiler -fPIC a.cu && g++ -shared a.o -lcudart -o libplug.so'
    refused libplug.so 'only a device link'
}

test_a_plugins_symbols_are_named_unless_a_program_has_them() {
    old_board
    printf 'template <class T> void rescale(T *);\nextern "C" void go(float *p) { rescale(p); }\n' >t.cpp
    ok "${B[@]}" -cudart none -shared t.cpp -o libplug.so
    same "$(cat out)" ''
    ok "${B[@]}" --cross-check libplug.so
    has out unsure 'void rescale<float>(float*)'
    printf 'template <class T> void rescale(T *) {}\ntemplate void rescale(float *);\nint main() {}\n' >host.cpp
    ok "${B[@]}" -cudart none host.cpp -Xlinker -E -o host
    ok "${B[@]}" --cross-check libplug.so host
    lacks out unsure
}

test_pythons_functions_come_from_the_sysroots_python() {
    local check=("$X" --cross-target=gh200 --cross-sysroot="$PYROOT" --cross-check m.abi3.so m.cpython-311-aarch64-linux-gnu.so)
    library m.abi3.so 'int PyList_New(void); int PyInit_m(void) { return PyList_New(); }'
    cp m.abi3.so m.cpython-311-aarch64-linux-gnu.so
    ok "${check[@]}"
    lacks out unsure
    library m.cpython-311-aarch64-linux-gnu.so 'int PyList_GetItemRef(void); int PyInit_m(void) { return PyList_GetItemRef(); }'
    try "${check[@]}"
    has out FAILS PyList_GetItemRef
}

test_a_link_reports_a_library_that_cannot_load() {
    printf '__global__ void k() {}\nextern "C" void go() { k<<<1, 1>>>(); }\n' >k.cu
    printf 'extern "C" void go();\n__global__ void mine() {}\nvoid node() { go(); }\n' >node.cu
    "$C118/bin/nvcc" -ccbin aarch64-linux-gnu-g++-11 -arch=sm_87 -cudart shared -shared -Xcompiler -fPIC k.cu -o libvendor.so
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 -shared node.cu -L. -lvendor -o libnode.so
    warned 'loads libvendor.so, which needs libcudart.so.11.0'
}

test_a_link_keeps_a_file_whose_library_can_still_be_shipped() {
    library vendor/libcudnn.so.8 'int f(void) { return 0; }'
    echo 'int f(void); int main(void) { return f(); }' >m.c
    mkdir dist
    local orin=("$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2)
    ok "${orin[@]}" --cross-exec cc m.c vendor/libcudnn.so.8 -Wl,-rpath,'$ORIGIN' -o dist/app
    warned 'dist/app needs libcudnn.so.8' 'cuDNN 9.3'
    try "${orin[@]}" --cross-check dist
    refused dist/app
    cp vendor/libcudnn.so.8 dist
    ok "${orin[@]}" --cross-check dist
    lacks out unsure
}

test_the_empty_libraries_of_a_container_image() {
    old_board
    : >"$L/libnvinfer.so.8"
    ln -s libnvinfer.so.8 "$L/libnvinfer.so"
    printf 'extern "C" void *getPluginRegistry();\nvoid *go() { return getPluginRegistry(); }\n' >p.cu
    try "${B[@]}" -shared p.cu -lnvinfer -o libplug.so
    refused libnvinfer.so 'empty file'

    # Here only what TensorRT itself needs is empty.
    library "$L/tegra/libnvdla_compiler.so" 'int dla(void) { return 0; }'
    library "$L/libnvinfer.so.8" 'int dla(void); int getPluginRegistry(void) { return dla(); }' "$L/tegra/libnvdla_compiler.so"
    : >"$L/tegra/libnvdla_compiler.so"
    echo 'int getPluginRegistry(void); int main(void) { return getPluginRegistry(); }' >m.c
    ok "${B[@]}" -cudart none m.c -lnvinfer -o app
    ok "${B[@]}" --cross-check app
    has out unsure 'whether the target has libnvdla_compiler.so'
}

test_which_of_nvidias_libraries_a_jetpack_has() {
    library libmon.so 'int nvmlInit_v2(void); int go(void) { return nvmlInit_v2(); }' "$C118/targets/sbsa-linux/lib/stubs/libnvidia-ml.so"
    try "$X" --cross-target=jetson-nano@jp4.6 --cross-check libmon.so
    has out FAILS 'needs libnvidia-ml.so.1, but JetPack 4.6 has no NVML'
    ok "$X" --cross-target=jetson-orin --cross-check libmon.so
    has out 'only on JetPack 6.0'
}

test_a_file_without_section_headers_is_still_read() {
    program app '#include <stdlib.h>
int main(void) { return arc4random(); }' -g
    aarch64-linux-gnu-objcopy --only-keep-debug app app.debug
    ok "$X" --cross-target=jetson-orin@jp6.2 --cross-check app.debug
    head -c 8 /dev/zero | dd of=app bs=1 seek=40 conv=notrunc status=none
    head -c 4 /dev/zero | dd of=app bs=1 seek=60 conv=notrunc status=none
    try "$X" --cross-target=jetson-orin@jp6.2 --cross-check app
    has out FAILS 'GLIBC_2.36 (for arc4random)'
}
