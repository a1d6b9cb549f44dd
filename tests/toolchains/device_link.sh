# shellcheck shell=bash
# Separate compilation and dynamic parallelism.

cross() {
    "$X" --cross-cuda="$C118" --cross-target=aarch64-linux-gnu "$@"
}

two_gpus=(-gencode 'arch=compute_53,code=sm_53' -gencode 'arch=compute_80,code=sm_80')

# has_kernel PROGRAM GPU
has_kernel() {
    has <("$TOOLS/cuobjdump" -res-usage -arch "$2" "$1") _Z2goPi
}

test_dynamic_parallelism_cross() {
    ok cross -arch=sm_80 -rdc=true nested.cu -o app
    has <(arm ./app) ran
}

test_device_runtime_lacks_an_architecture() {
    ok cross "${two_gpus[@]}" -rdc=true nested.cu -lcudadevrt -o app
    warned sm_53 libcudadevrt
    has <(arm ./app) ran
    same "$(gpus app)" sm_80
    rm app
    try cross -arch=sm_53 -rdc=true nested.cu -lcudadevrt -o app
    refused libcudadevrt sm_53 'sm_80 sm_86'
    test ! -e app
    same "$(ls "$TMPDIR")" ''
}

test_plain_rdc_keeps_that_architecture() {
    ok cross "${two_gpus[@]}" -rdc=true lib.cu use.cu -o app
    has <(arm ./app) ran
    same "$(gpus app) $(cat out)" 'sm_53 sm_80 '
}

test_final_link_by_the_host_compiler() {
    "$X" -arch=sm_80 -dc nested.cu
    "$X" -arch=sm_80 -dlink nested.o -o linked.o
    g++ nested.o linked.o -L"$C13/lib64" -lcudart_static -o app
    g++ nested.o linked.o -L"$C13/lib64" -lcudadevrt -lcudart_static -o app2
    "$X" nested.o linked.o -o app3
    "$C13/bin/nvcc" -arch=sm_80 nested.o linked.o -o app4
    same "$(./app; ./app2; ./app3; ./app4)" "$(printf 'ran\n%.0s' 1 2 3 4)"
}

test_final_link_by_the_cross_compiler_and_in_a_shared_library() {
    cross -arch=sm_80 -fPIC -dc nested.cu
    cross -fPIC -dlink nested.o -o linked.o
    aarch64-linux-gnu-g++ nested.o linked.o -L"$C118/targets/sbsa-linux/lib" -lcudart_static -o app
    has <(arm ./app) ran
    cross -shared nested.o -o libnested.so
    aarch64-linux-gnu-g++ libnested.so -o app
    has <(arm -E LD_LIBRARY_PATH=. ./app) ran
}

test_architecture_left_off_the_link() {
    "$X" -arch=sm_90 -dc lib.cu use.cu
    "$X" -lib lib.o use.o -o libboth.a
    local inputs
    for inputs in 'lib.o use.o' 'use.cu -rdc=true lib.o' '-L. -lboth' '-dlink lib.o use.o'; do
        # shellcheck disable=SC2086
        ok "$X" $inputs -o app
        same "$(cat out)" ''
        has_kernel app sm_90
    done
}

test_architecture_that_differs_from_the_objects() {
    "$X" -gencode arch=compute_90,code=sm_90 -dc lib.cu use.cu
    try "$X" -arch=sm_80 lib.o use.o -o app
    refused lib.o sm_80 sm_90
    test ! -e app
    ok "$X" -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90 lib.o use.o -o app
    warned sm_80 lib.o
    has_kernel app sm_90
    # A member that nothing refers to is no obstacle; one that is linked is.
    ar rc libboth.a lib.o use.o
    ar rc libbump.a lib.o
    ok "$X" -arch=sm_80 hello.cu libbump.a -o app
    try "$X" -arch=sm_80 libboth.a -o app
    refused 'libboth.a(' sm_80
}

test_a_board_refuses_objects_with_no_code_for_its_gpu() {
    "$X" --cross-target=aarch64-linux-gnu -gencode arch=compute_86,code=sm_86 -fPIC -c hello.cu
    try "$X" --cross-target=jetson-orin hello.o -o app
    refused hello.o sm_87 sm_86
    aarch64-linux-gnu-g++ -shared hello.o -o libhello.so
    plan --cross-target=jetson-orin libhello.so -o app
    warned libhello.so sm_87 sm_86
}

test_device_code_in_archives_however_they_are_passed() {
    "$X" -arch=sm_90 -dc lib.cu use.cu
    mkdir 'my libs'
    ar rc libbump.a lib.o
    ar rcT libthin.a lib.o
    cp libbump.a 'my libs/libspaced.a'
    cp lib.o lib.lo
    local way
    for way in libbump.a libthin.a lib.lo '-L.|-lbump' '-L.|-l:libbump.a' '-Xlinker|libbump.a' '-Wl,-L.,-lbump' \
        '-Wl,--whole-archive|libbump.a|-Wl,--no-whole-archive' '-Xlinker|--whole-archive,libbump.a,--no-whole-archive' \
        '-Lmy libs|-Wl,-Bstatic|-lspaced|-Wl,-Bdynamic' '-Wl,--start-group|libbump.a|-lm|-Wl,--end-group'; do
        IFS='|' read -ra words <<<"$way"
        ok "$X" use.o "${words[@]}" -o app
        same "$way: $(cat out)" "$way: "
        has_kernel app sm_90
    done
}

test_forms_that_nvlink_would_pass_over_are_refused() {
    "$X" -gencode arch=compute_80,code=sm_80 -dc sign.cu
    try "$X" -dlink -arch=compute_80 sign.o
    refused sign.o compute_80
    "$X" -gencode arch=compute_90a,code=compute_90a -dc sign.cu
    try "$X" -dlink -arch=sm_90 sign.o
    refused sign.o compute_90a
    "$X" -arch=sm_80 -rdc=true -fatbin sign.cu
    ok "$X" -dlink sign.fatbin
    has <("$TOOLS/cuobjdump" -res-usage -arch sm_80 a_dlink.o) widen
}

test_an_archive_counts_whatever_its_name_and_only_if_it_is_used() {
    "$X" -arch=sm_90 -dc lib.cu use.cu
    ar rc libcufft_utils.a lib.o use.o
    ok "$X" libcufft_utils.a -o app
    has_kernel app sm_90
    ar rc libbump.a lib.o
    ok "$X" hello.cu libbump.a -o app
    has <("$TOOLS/cuobjdump" -res-usage -arch sm_75 app) scale
}
