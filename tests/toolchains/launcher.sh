# shellcheck shell=bash
# No wrong or stale hit comes from a real cache, as --cross-launcher or in front of us.

# use CACHE behind|front
use() {
    export CCACHE_DIR=$WORK/ccache SCCACHE_DIR=$WORK/sccache SCCACHE_SERVER_UDS=$WORK/socket SCCACHE_IDLE_TIMEOUT=20
    # Or ccache would distrust the files that a test has just written, and hide a stale hit.
    export CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
    launcher=$1
    compile=("$X" --cross-launcher="$1")
    [[ $2 == behind ]] || compile=("$1" "$X")
}

cached() {
    ok "${compile[@]}" "$@"
}

hits() {
    if [[ $launcher == */sccache ]]; then
        "$launcher" --show-stats | awk '/^Cache hits +[0-9]/ { print $NF }'
    else
        "$launcher" --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'
    fi
}

# hits_again ARGUMENT...: the last compile comes from the cache, with its dependency file.
hits_again() {
    local before
    before=$(hits)
    rm -f sides.o sides.d
    cached "$@"
    (($(hits) > before)) || complain "no hit: $*"
    has sides.d device.h
    has <(nm sides.o) probed
}

# Each change is seen by one side only, and leaves the files that were read before as they are.
sees_new_headers() {
    mkdir first second
    printf '%s\n' '#ifdef __CUDA_ARCH__' '#include <device.h>' '#else' '#include <host.h>' \
        '#if __has_include("probe.h")' 'int probed;' '#endif' '#endif' >sides.cu
    echo 'int host1;' >second/host.h
    echo '__device__ int device1() { return 1; }' >second/device.h
    set -- -Ifirst -Isecond -MD -MF sides.d -rdc=true "$@" -c sides.cu -o sides.o
    cached "$@"
    echo 'int host2;' >first/host.h
    cached "$@"
    has <(nm sides.o) host2
    echo '__device__ int device2() { return 1; }' >first/device.h
    cached "$@"
    has <("$TOOLS/cuobjdump" -ptx sides.o) device2
    touch probe.h
    cached "$@"
    hits_again "$@"
}

# sees_plain_changes SUFFIX ARGUMENT...
sees_plain_changes() {
    local source=v.$1
    mkdir "$1"{1,2}
    printf '#include <v.h>\n#if __has_include("%s.h")\nint probed;\n#endif\n' "$1" >"$source"
    echo 'int one;' >"$1"1/v.h
    echo 'int two;' >"$1"2/v.h
    CPATH=${1}1 cached "${@:2}" -c "$source" -o v.o
    CPATH=${1}2 cached "${@:2}" -c "$source" -o v.o
    has <(nm v.o) two
    touch "$1.h"
    CPATH=${1}2 cached "${@:2}" -c "$source" -o v.o
    has <(nm v.o) probed
}

sees_a_changed_rule() {
    local gpu machine
    set -- --cross-rules=rule.yaml --cross-target=mine "$@"
    for gpu in sm_80 sm_90; do
        printf 'name: mine\nextends: aarch64-linux-gnu\ngpu: %s\n' "$gpu" >rule.yaml
        cached "$@" -c sign.cu -o sign.o
        same "$(gpus sign.o)" "$gpu"
    done
    for machine in aarch64:AArch64 x86_64:X86-64; do
        printf 'name: mine\nextends: %s-linux-gnu\n' "${machine%:*}" >rule.yaml
        cached "$@" -c plain.c -o plain.o
        has <(cpu plain.o) "${machine#*:}"
    done
}

sees_another_compiler() {
    local version
    for version in 11 12; do
        ln -sf "/usr/bin/g++-$version" g++
        cached -ccbin="$PWD/g++" -x c++ -c plain.c -o plain.o
        has <(readelf -p .comment plain.o) ") $version."
    done
}

sees_another_toolkit() {
    printf 'int release = __CUDACC_VER_MAJOR__;\n' >release.cpp
    CUDA_HOME=$C13 cached -arch=sm_80 -c release.cpp -o 13.o
    CUDA_HOME=$C118 cached -arch=sm_80 -c release.cpp -o 11.o
    has <(readelf -x .data 11.o) 0b000000
}

sees_nvccs_variables() {
    cached -c sign.cu -o sign.o
    PTXAS_FLAGS=-O0 cached -c sign.cu -o slow.o
    [[ $("$TOOLS/cuobjdump" -elf sign.o) != "$("$TOOLS/cuobjdump" -elf slow.o)" ]] || complain 'the same code'
}

writes_further_files() {
    local _
    for _ in 1 2; do
        rm -f plain.su
        cached -Xcompiler -fstack-usage -c plain.c -o plain.o
        has plain.su main
    done
}

sees_a_file_that_the_assembler_reads() {
    local word
    printf '%s\n' '__asm__(".data; .incbin \"blob\"");' >blob.c
    for word in first second; do
        echo "$word" >blob
        cached -c blob.c -o blob.o
        has <(strings blob.o) "$word"
    done
}

keeps_intermediates() {
    local _
    for _ in 1 2; do
        rm -f ./*.ptx
        cached -keep -c sign.cu -o sign.o
        has <(cat ./*.ptx) .target
    done
}

test_ccache() {
    use "$TOOLS/ccache" behind
    sees_new_headers --cross-backend=clang
    sees_plain_changes cpp
    sees_another_compiler
    sees_nvccs_variables
    keeps_intermediates
    writes_further_files
}

test_debians_ccache() {
    use /usr/bin/ccache behind
    sees_new_headers
    sees_plain_changes c --cross-cuda="$C118" --cross-target=i686-linux-gnu
}

# The shims, the sysroot and a project's own flags reach nvcc as host flags of two words.
caches_cross_compiles() {
    local before words
    echo 'int forced;' >forced.h
    for words in --cross-target=jetson-thor '--cross-target=jetson-thor --cross-backend=clang -MD' \
        "--cross-cuda=$C118 --cross-target=jetson-orin --cross-sysroot=$OLDROOT" \
        '--cross-target=aarch64-linux-gnu -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90 -g -MD -Xcompiler -fPIC,-DA=1,-idirafter,.'; do
        read -ra words <<<"$words -include forced.h -c sign.cu -o sign.o"
        cached "${words[@]}"
        mv sign.o first.o
        before=$(hits)
        cached "${words[@]}"
        same "$(($(hits) - before)) $(cpu sign.o) ${words[*]}" "1 AArch64 ${words[*]}"
        cmp first.o sign.o
        has <(nm sign.o) forced
    done
}

test_debians_ccache_caches_cross_compiles() {
    use /usr/bin/ccache behind
    caches_cross_compiles
    sees_a_changed_rule
    sees_new_headers --cross-target=jetson-thor
    local number
    for number in 1 2; do
        echo 'int NAME;' >named.cu
        cached --cross-target=jetson-thor -Xcompiler "-DNAME=name$number" -c named.cu
        has <(nm named.o) "name$number"
    done
}

test_debians_ccache_in_front_caches_cross_compiles() {
    use /usr/bin/ccache front
    caches_cross_compiles
}

test_a_newer_ccache_caches_cross_compiles() {
    use "$TOOLS/ccache" behind
    caches_cross_compiles
}

test_sccache_is_left_out_where_it_would_fail() {
    local place
    cp sign.cu other.cu
    # shellcheck disable=SC2016 # for make
    printf '%s\n' 'all: sign.o other.o plain.o' '%.o: %.cu; $(NVCC) -c $<' '%.o: %.c; $(NVCC) -c $<' >Makefile
    for place in behind front; do
        use "$TOOLS/sccache" "$place"
        ok make -sB NVCC="${compile[*]} --cross-cuda=$C135 --cross-target=gh200"
        warned sccache 'CUDA 13.5' 'not cached'
        same "$(gpus sign.o) $(gpus other.o) $(cpu other.o)" 'sm_90 sm_90 AArch64'
        rm plain.o
        ok make -s NVCC="${compile[*]} --cross-cuda=$C135 --cross-target=gh200"
        same "$(hits) $(cat out)" '1 '
        ok "$launcher" --stop-server
        rm -r "$SCCACHE_DIR"
    done

    use "$TOOLS/sccache" behind
    cached --cross-cuda="$C135" -c sign.cu other.cu
    warned sccache
    cached --cross-cuda="$C132" -c sign.cu
    cached --cross-cuda="$C132" -c sign.cu
    same "$(cat out)" ''
    (($(hits) > 0)) || complain 'no hit with CUDA 13.2'
    ok "$launcher" --stop-server
}

test_sccache() {
    use "$TOOLS/sccache" behind
    sees_plain_changes c
    sees_plain_changes cpp --cross-backend=clang
    sees_another_compiler
    sees_nvccs_variables
    writes_further_files
    sees_a_file_that_the_assembler_reads
    ok "$launcher" --stop-server
}

test_ccache_in_front() {
    use /usr/bin/ccache front
    sees_new_headers
    sees_plain_changes c
    sees_another_toolkit
    sees_another_compiler
    writes_further_files
}

test_a_newer_ccache_in_front() {
    use "$TOOLS/ccache" front
    sees_a_changed_rule
    ln -s "$X" gh200-nvcc-cross
    compile=("$launcher" ./gh200-nvcc-cross)
    sees_another_toolkit
    printf '#if defined __CUDACC_RDC__ && __has_include("rdc.h")\nint probed;\n#endif\n' >rdc.cu
    cached -dc rdc.cu
    touch rdc.h
    cached -dc rdc.cu
    has <(nm rdc.o) probed
}

test_ccache_in_front_is_refused_where_it_would_not_ask() {
    use /usr/bin/ccache front
    CCACHE_DEPEND=1 try "${compile[@]}" -MD -c plain.c
    refused CCACHE_NODEPEND=1
    echo 'int x;' >plain.i
    try "${compile[@]}" -c plain.i
    refused --cross-launcher=ccache
}

test_sccache_in_front() {
    use "$TOOLS/sccache" front
    sees_plain_changes c --cross-cuda="$C118" --cross-target=i686-linux-gnu
    sees_another_toolkit
    sees_a_changed_rule --cross-backend=clang
    writes_further_files
    sees_a_file_that_the_assembler_reads
    ok "$X" --cross-target=jetson-thor --cross-launcher="$launcher" --cross-toolkit=kit
    compile=("$launcher" kit/bin/nvcc)
    sees_new_headers
    ok "$launcher" --stop-server
}

# rebuilds_for_the_host_side OBJECT: in a project that has been set up in `build`.
rebuilds_for_the_host_side() {
    local number
    for number in 1 2; do
        printf '#ifndef __CUDA_ARCH__\nint edit%s;\n#endif\n' "$number" >small.cu
        ok ninja -v -C build "$1"
        has out "$(basename "$launcher") "
        has <(nm "build/$1") "edit$number"
    done
    has <(cpu "build/$1") AArch64
}

test_cmake_with_sccache_in_front() {
    use "$TOOLS/sccache" front
    ok "$X" --cross-target=jetson-thor --cross-toolkit=kit
    touch small.cu
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(small CUDA)' 'add_library(small small.cu)' >CMakeLists.txt
    ok cmake -B build -G Ninja --toolchain "$PWD/kit/toolchain.cmake" -DCMAKE_CUDA_COMPILER_LAUNCHER="$launcher" \
        -DCMAKE_CUDA_COMPILER_WORKS=ON
    rebuilds_for_the_host_side libsmall.a
    ok "$launcher" --stop-server
}

test_meson_with_ccache_in_front() {
    use /usr/bin/ccache front
    ok "$X" --cross-target=jetson-thor --cross-toolkit=kit
    sed -i "s/^cuda = \[/&'ccache', /" kit/meson.ini
    touch small.cu
    printf '%s\n' "project('small', 'cpp', 'cuda')" "static_library('small', 'small.cu')" >meson.build
    CUDA_PATH=$PWD/kit ok meson setup build --cross-file kit/meson.ini
    rebuilds_for_the_host_side libsmall.a.p/small.cu.o
}

test_each_source_of_a_compile_and_link_is_cached() {
    use "$TOOLS/ccache" behind
    cached -rdc=true lib.cu use.cu -o app
    cached -rdc=true lib.cu use.cu -o app
    same "$(hits) $(./app)" '2 ran'
}

test_a_missing_launcher_is_named() {
    try "$X" --cross-launcher=./ccache -c lib.cu
    refused 'apt install ccache'
}
