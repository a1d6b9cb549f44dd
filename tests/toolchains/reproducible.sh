# shellcheck shell=bash
# Two builds give the same bytes.

# twice FUNCTION: runs it at the same time in two copies of the sources, which must then hold the same files.
twice() {
    local directory job jobs=()
    for directory in one other/é; do
        mkdir -p "$directory"
        cp {lib,use,releases/private}.cu "$directory"
        (
            cd "$directory" || exit
            TMPDIR=$PWD "$1"
        ) &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job"
    done
    diff -r one other/é
}

as_debian_and_cmake() {
    local flags=(-g -lineinfo -forward-unknown-to-host-compiler "-ffile-prefix-map=$PWD=/usr/src" "-L$PWD")
    "$X" "${flags[@]}" -dc "$PWD/private.cu"
    "$X" "${flags[@]}" -dlink "$PWD/private.o" -o linked.o
    "$X" "${flags[@]}" -G -ptx "$PWD/private.cu"
    "$X" "${flags[@]}" -G -cubin "$PWD/private.cu"
    "$X" "${flags[@]}" --cross-backend=clang -dc "$PWD/private.cu" -o clang.o
    printf '#include <cassert>\ninline void unused() { assert(0); }\nstatic __global__ void k() {}\n' >asserts.cu
    "$X" "-fdebug-prefix-map=$PWD=." -dc "$PWD/asserts.cu"
}

test_prefix_map_with_debug_information() {
    twice as_debian_and_cmake
    has one/private.ptx '"/usr/src/private.cu"'
    has <(readelf --debug-dump=info one/private.o) /usr/src
}

as_yocto() {
    SOURCE_DATE_EPOCH=1 "$X" --cross-cuda="$C118" --cross-target=gh200 -g -lineinfo -rdc=true \
        -Xcompiler "-fdebug-prefix-map=$PWD=/usr/src" lib.cu use.cu -o app
}

test_cross_built_program_on_cuda_11() {
    twice as_yocto
    has <(arm one/app) ran
}

test_source_date_epoch_alone() {
    export SOURCE_DATE_EPOCH=1
    ok "$X" --cross-cuda="$C126" -lib releases/private.cu -o first.a
    ok "$X" --cross-cuda="$C126" -lib releases/private.cu -o second.a
    cmp first.a second.a
}

test_random_seed() {
    ok "$X" -frandom-seed=7 -dc releases/private.cu -o first.o
    ok "$X" -frandom-seed=7 -dc releases/private.cu -o second.o
    cmp first.o second.o
    # Nix gives every file the same seed, and the device link must still tell two variants apart.
    ok "$X" -frandom-seed=7 -dc releases/private.cu -DVARIANT -o variant.o
    ok "$X" -frandom-seed=7 plain.c first.o variant.o -o app
    ./app
}

test_through_ccache() {
    local name
    for name in first second; do
        CCACHE_DIR=$PWD/$name SOURCE_DATE_EPOCH=1 ok "$X" --cross-launcher=ccache -c releases/private.cu -o object.o
        mv object.o "$name.o"
    done
    cmp first.o second.o
}

test_two_copies_of_a_source() {
    export SOURCE_DATE_EPOCH=1
    ok "$X" -dc -Xcompiler -fPIC releases/private.cu -o first.o
    cp first.o second.o
    try "$X" -dlink first.o second.o
    refused first.o second.o -frandom-seed
    # Each library registers its own copy.
    ok "$X" -shared first.o -o libfirst.so
    ok "$X" -shared -rdc=true lib.cu -o libsecond.so
    same "$(readelf -W --dyn-syms libfirst.so libsecond.so | awk '/__cudaRegisterLinkedBinary/ { print $6 }' | sort -u)" PROTECTED
    has <(readelf -W --dyn-syms libsecond.so | grep -v LinkedBinary) DEFAULT
    lacks <(readelf -W --dyn-syms libsecond.so | grep -v LinkedBinary) PROTECTED
}
