# shellcheck shell=bash disable=SC2016
# What is checked before a link, and the order of its items.

cross() {
    "$X" --cross-cuda="$C118" --cross-target=aarch64-linux-gnu "$@"
}

test_files_for_another_cpu_are_named() {
    gcc -fPIC -c plugin.c
    ar rc libplugin.a plugin.o
    gcc -shared plugin.o -o libshared.so
    local way
    for way in plugin.o:plugin.o 'libplugin.a:libplugin.a(plugin.o)' libshared.so:libshared.so \
        -Wl,libplugin.a:libplugin.a -lshared:libshared.so; do
        try cross hello.cu -L. "${way%:*}" -o app
        refused "${way#*:}" x86_64 aarch64
    done
    test ! -e app
}

test_truncated_files_are_named() {
    gcc -c plugin.c
    ar rc libplugin.a plugin.o
    local file
    for file in plugin.o libplugin.a; do
        truncate -s -200 "$file"
        try "$X" hello.cu "$file" -o app
        refused "$file" truncated
    done
}

test_cuda_libraries_named_by_this_machines_path_are_replaced() {
    cross -c hello.cu
    ok cross hello.o "$C118/lib64/libcudart_static.a" "$C118/lib64/libcudadevrt.a" "$C13/lib64/libcublas.so" -o app
    has <(arm ./app) ran
}

test_cuda_libraries_of_another_release_are_replaced() {
    "$X" --cross-cuda="$C118" -c hello.cu
    ok "$X" --cross-cuda="$C118" hello.o -L"$C13/lib64" -cudart shared -o app
    warned libcudart.so 'another CUDA release' 11.8
    has <(readelf -d app) libcudart.so.11.0
    ok "$X" --cross-cuda="$C118" hello.o "$C13/lib64/libcudart.so" -cudart none -o app
    has <(readelf -d app) libcudart.so.11.0
    try cross --cross-cuda-libs="$ARM13" hello.cu -o app
    refused 'CUDA 13' 11.8
    try cross --cross-cuda-libs="$C118/lib64" hello.cu -o app
    refused x86_64 aarch64
}

test_the_commands_own_directory_can_hold_the_targets_runtime() {
    ok "$X" --cross-target=jetson-thor hello.cu -L"$ARM13/nvidia/cu13/lib" -o app
    same "$(cat out)" ''
    has <(arm ./app) 'ran cudaError'
}

test_a_missing_runtime_says_where_we_looked() {
    try "$X" --cross-cuda="$C118" --cross-target=arm-linux-gnueabihf hello.cu -lcudart -o app
    refused 'cannot find -lcudart' armv7-linux-gnueabihf/lib cuda-cross-armhf --cross-cuda-libs
    lacks out 'skipping incompatible'
}

test_a_musl_link_says_that_the_runtime_needs_glibc() {
    try "$X" --cross-target=x86_64-linux-musl hello.cu -o app
    refused glibc musl
}

test_whole_archive() {
    gcc -c plugin.c
    ar rc libplugin.a plugin.o
    "$X" -c hello.cu
    ok "$X" hello.o -Xlinker --whole-archive libplugin.a -Xlinker --no-whole-archive -o app
    has <(./app) registered
    ok "$X" -forward-unknown-to-host-compiler -L. -Wl,--whole-archive -lplugin -Wl,--no-whole-archive hello.o -o app
    has <(./app) registered
    same "$(cat out)" ''
}

test_as_needed_and_bstatic_apply_to_what_follows() {
    "$X" -c hello.cu
    local name
    for name in kept dropped; do
        gcc -shared -x c /dev/null -o "lib$name.so"
    done
    echo 'int which = 1;' | gcc -shared -x c - -o libpair.so
    echo 'int which = 2;' | gcc -c -x c - -o pair.o
    ar rc libpair.a pair.o
    ok "$X" hello.o -L. -Wl,--no-as-needed libkept.so -Wl,--as-needed -ldropped -Wl,-u,which,-Bstatic -lpair -Wl,-Bdynamic -o app
    has <(readelf -d app) libkept.so
    lacks <(readelf -d app) libdropped libpair
    has <(nm app) 'D which'
}

test_files_come_before_libraries_as_under_nvcc() {
    local name
    for name in first second; do
        echo "int from_$name, which;" | gcc -c -x c - -o "$name.o"
        ar rc "lib$name.a" "$name.o"
    done
    ok "$X" hello.cu -u which -L. -lfirst libsecond.a -o app
    has <(nm app) from_second
}

test_rpath_origin() {
    "$X" -c hello.cu
    local way
    for way in '-forward-unknown-to-host-compiler|-Wl,-rpath,$ORIGIN/../lib' '-Xlinker|-rpath=$ORIGIN/../lib' \
        '-Xlinker|-rpath,\$ORIGIN/../lib' '-Xcompiler|-Wl,-rpath,$ORIGIN/../lib' '-Wl,-rpath|-Wl,$ORIGIN/../lib'; do
        IFS='|' read -ra words <<<"$way"
        ok "$X" hello.o "${words[@]}" -o app
        has <(readelf -d app) '[$ORIGIN/../lib]'
    done
}

test_ld_run_path_is_vetted_too() {
    LD_RUN_PATH=$C118/lib64:/usr/lib/x86_64-linux-gnu:/opt/mine ok cross plain.c -o app
    has <(readelf -d app) 'runpath: [/opt/mine]'
    LD_RUN_PATH=$C118/lib64 ok cross hello.cu -o app
    lacks <(readelf -d app) RUNPATH
}

test_every_kind_of_file_that_gcc_links() {
    "$X" -c hello.cu
    gcc -fPIC -c plugin.c -o plugin.lo
    gcc -shared plugin.lo -Wl,-soname,libplugin.so.1 -o libplugin.so.1
    echo 'INPUT(plugin.lo)' >objects.ld
    cp plugin.lo 'price$1.o'
    local file
    for file in plugin.lo libplugin.so.1 objects.ld 'price$1.o'; do
        ok "$X" hello.o -Wl,--no-as-needed "$file" -o app
        has <(LD_LIBRARY_PATH=. ./app) registered
    done
}

test_a_c_driver_as_ccbin_still_links_the_cxx_library() {
    printf '#include <string>\nint main(int c, char **v) { return std::string(v[0]).empty(); }\n' >text.cu
    ok "$X" -ccbin gcc text.cu -o app
    ./app
}
