# shellcheck shell=bash disable=SC2016
# Bad input, bad caches, concurrency and signals.

# Under a cap on memory and time.
capped() {
    try bash -c 'ulimit -v 400000; exec timeout 30 "$@"' - "$X" "$@"
}

import_link=(--cross-cuda="$C118HOST" --cross-target=gh200 -ccbin 'env aarch64-linux-gnu-g++-11' hello.o -lcublas)

test_endless_and_oversized_files_are_refused() {
    local words
    for words in @/dev/zero '-optf /dev/zero' --cross-rules=/dev/zero; do
        # shellcheck disable=SC2086
        capped $words -c hello.cu
        refused /dev/zero limit
    done
    capped hello.cu /dev/zero
    refused /dev/zero
    echo @loop >loop
    capped @loop
    refused nested
    local level
    echo -g >level0
    for level in {1..14}; do
        printf "@level$((level - 1)) %.0s" {1..9} >"level$level"
    done
    capped @level14
    refused limit
}

test_yaml_bombs_are_refused() {
    python3 -c 'print("name: a\nshims: " + "[" * 200000)' >deep.yaml
    capped --cross-rules=deep.yaml --cross-list
    refused deep.yaml:2 nesting
    python3 -c 'print("- &r {name: a, extends: gh200, host-flags: [" + "-g," * 20000 + "]}\n" + "- *r\n" * 50000)' >wide.yaml
    capped --cross-rules=wide.yaml --cross-list
    refused wide.yaml aliases
}

test_a_probe_that_hangs_or_floods_is_stopped() {
    script hangs-g++ 'sleep 600 &' 'echo $! >sleeper' wait
    capped -ccbin ./hangs-g++ -c hello.cu
    refused hangs-g++ 'did not answer'
    test ! -d "/proc/$(cat sleeper)"
    script floods-g++ 'exec yes'
    capped -ccbin ./floods-g++ -c hello.cu
    refused floods-g++ MiB
}

test_a_command_too_long_for_exec_goes_through_a_file() {
    local folder
    folder=$(printf 'x%.0s' {1..200})
    mkdir "$folder"
    gcc -c -x c /dev/null -o "$folder/$folder.o"
    gcc -c plugin.c
    ar rc libplugin.a plugin.o
    "$X" -c hello.cu
    { yes "$folder/$folder.o" || true; } | head -n 6000 >objects
    ulimit -s 8192
    ok "$X" hello.o @objects -o app
    has <(./app) ran
    ok "$X" hello.o -Wl,--whole-archive libplugin.a -Wl,--no-whole-archive @objects -o app
    has <(./app) registered
    same "$(ls "$TMPDIR")" ''
}

test_options_too_many_for_nvccs_shell_still_arrive() {
    mkdir last
    echo 'int twice = 1;' >last/last.h
    seq -f '-DMACRO_%g=7 -I/no/such/directory/for/headers -L/no/such/directory/for/libraries -Wl,-z,noexecstack' 8000 >many
    printf '#undef twice\n#include <last.h>\nint main() { return twice + MACRO_8000 - 8; }\n' >last.cu
    ok "$X" @many -Dtwice=2 -Ilast last.cu -o app
    ./app
}

test_64_concurrent_runs_on_a_cold_cache() {
    "$X" --cross-cuda="$C118HOST" --cross-target=gh200 -c hello.cu
    rm -r "$XDG_CACHE_HOME"
    seq 64 | xargs -P 64 -I{} "$X" "${import_link[@]}" -o app{} 2>log
    same "$(matching -v 'import libraries' log)" ''
    local number
    for number in 1 32 64; do
        has <(arm "./app$number") ran
    done
    same "$(find "$XDG_CACHE_HOME" "$TMPDIR" -name '*.tmp' -o -name 'nvcc-cross-*')" ''
    same "$(find "$XDG_CACHE_HOME/nvcc-cross" ! -type l -perm /077)" ''
}

test_a_bad_cache_changes_no_result() {
    "$X" --cross-cuda="$C118HOST" --cross-target=gh200 -c hello.cu
    links_right() {
        rm -f app
        ok "$@" "$X" "${import_link[@]}" -o app
        has <(arm ./app) ran
        same "$(matching -v 'import libraries' out)$(ls "$TMPDIR")" ''
    }
    links_right
    find "$XDG_CACHE_HOME" -type f -exec sed -i 's/aarch64/x86__64/g; s/cudaGet/cudaSet/g' {} +
    links_right
    find "$XDG_CACHE_HOME" -type f -exec truncate -s 100 {} +
    links_right
    # Like a full or read-only disk, these refuse writes even to root.
    find "$XDG_CACHE_HOME" -mindepth 2 -maxdepth 2 -type d -exec sh -c 'rm -r "$1" && ln -s /dev/full "$1"' - {} \;
    links_right
    links_right env XDG_CACHE_HOME=/proc/none
    links_right env -u XDG_CACHE_HOME -u HOME
}

test_an_upgraded_compiler_is_noticed() {
    mkdir bin
    script bin/mpicxx "exec $PWD/bin/current \"\$@\""
    ln -s /usr/bin/g++-11 bin/current
    plan --cross-cuda="$C118" -ccbin bin/mpicxx -c hello.cu
    ln -sf /usr/bin/g++-12 bin/current
    try "$X" --cross-cuda="$C118" -ccbin bin/mpicxx -c hello.cu
    refused 'gcc 12' 'too new'
}

test_a_warm_cache_starts_no_process() {
    script bin/aarch64-linux-gnu-g++ 'echo >>started' 'exec /usr/bin/aarch64-linux-gnu-g++ "$@"'
    PATH=$PWD/bin:$PATH
    plan --cross-target=gh200 -mavx2 -mcpu=neoverse-n1 -c hello.cu
    rm started
    plan --cross-target=gh200 -mavx2 -mcpu=neoverse-n1 -c hello.cu
    test ! -e started
}

test_a_failed_plan_leaves_only_finished_files() {
    echo 'int missing(); int value = missing();' >undefined.cu
    try "$X" --cross-backend=clang -MD hello.cu undefined.cu -o app
    exited 1
    has out 'undefined reference'
    echo 'syntax error' >broken.cu
    try "$X" --cross-backend=clang -c sign.cu broken.cu
    exited 1
    same "$(find . "$TMPDIR" -name app -o -name '*.o' -o -name 'nvcc-cross-*')" ./sign.o
}

test_signals_end_the_plan_and_its_children() {
    script slow-g++ 'case "$*" in *start-group*) echo partial >app; echo $$ >linker; sleep 600 ;; esac' 'exec g++ "$@"'
    cp hello.cu hello.txt
    gcc -c plugin.c
    local signal
    for signal in INT TERM; do
        rm -f linker
        env --default-signal "$X" -ccbin ./slow-g++ -x cu hello.txt plugin.o -o app &
        until [[ -s linker ]]; do sleep 0.1; done
        kill -"$signal" $!
        status=0
        wait $! || status=$?
        same "$status" $((128 + $(kill -l "$signal")))
        test ! -d "/proc/$(cat linker)"
        test ! -e app
        same "$(ls "$TMPDIR")" ''
    done
}

# on_small_disk KIBIBYTES COMMAND...: tries it with that much room in small/, whose files are then listed in `left`.
on_small_disk() {
    mkdir -p small
    unshare -Urm true || skip 'there are no user namespaces'
    try unshare -Urm sh -c 'mount -t tmpfs -o size=$(($0 + 4))k none small || exit
        head -c 4096 /dev/zero >small/.fill; "$@"; status=$?; ls small >left; exit $status' "$@"
}

# fails_cleanly KIBIBYTES ARGUMENT...
fails_cleanly() {
    on_small_disk "$1" "$X" "${@:2}"
    did_fail
    same "$(cat left)" ''
}

# Its cubin takes many blocks, and its other intermediate files few.
write_large_source() {
    echo '__device__ char table[6 << 20] = {1}; __global__ void k(char *c) { *c = table[*c]; }' >large.cu
}

test_a_full_disk_fails_every_compile() {
    local words
    for words in -cubin -fatbin -M '-cubin --cross-backend=clang' '-fatbin --cross-backend=clang'; do
        # shellcheck disable=SC2086
        fails_cleanly 0 $words hello.cu -o small/out
        refused small/out 'disk is full'
    done
    for words in -ptx -c -E '-M --cross-backend=clang'; do
        # shellcheck disable=SC2086
        fails_cleanly 0 $words hello.cu -o small/out
    done
    fails_cleanly 0 -ptx hello.cu lib.cu -odir small
    fails_cleanly 0 -ptx hello.cu -time small/times.csv
}

test_a_full_disk_fails_every_link() {
    "$X" -dc hello.cu
    local words
    for words in -dlink '-dlink -cubin' '-dlink -fatbin' -lib -link; do
        # shellcheck disable=SC2086
        fails_cleanly 0 $words hello.o -o small/out
    done
}

test_an_output_that_is_cut_short_is_removed() {
    write_large_source
    fails_cleanly 8 -cubin large.cu -o small/out
    fails_cleanly 8 -fatbin -no-compress large.cu -o small/out
    local backend
    for backend in nvcc clang; do
        fails_cleanly 4 --cross-backend=$backend -c hello.cu -MD -MF small/hello.d
        refused small/hello.d
        test ! -e hello.o
    done
    on_small_disk 8192 "$X" -cubin large.cu -o small/out -MD
    exited 0
}

test_a_full_device_is_a_failure() {
    try "$X" -cubin hello.cu -o /dev/full
    refused /dev/full
    try sh -c '"$@" >/dev/full' - "$X" -M hello.cu
    refused 'standard output'
    same "$("$X" -M hello.cu)" "$("$C13/bin/nvcc" -M hello.cu)"
}

test_a_full_temporary_directory_is_a_failure() {
    write_large_source
    local room
    for room in 0 600 4000; do
        TMPDIR=$PWD/small fails_cleanly $room -fatbin large.cu
        test ! -e large.fatbin
    done
}

# As when another job frees room again. fatbinary packs whatever it finds.
test_a_cubin_that_was_cut_short_is_not_packed() {
    script cut 'for last; do :; done' '"$@" || exit' 'truncate -s 1000 "$last"'
    try "$X" --ptxas-prefix ./cut -c hello.cu
    refused TMPDIR
    test ! -e hello.o
}

write_source_with_moved_header() {
    printf '%s\n' '#warning only once' '#include <nvToolsExt.h>' 'int mark() { return nvtxRangePop(); }' | tee mark.cpp >mark.cu
}

test_a_retry_hides_the_first_attempt() {
    write_source_with_moved_header
    export CCACHE_DIR=$WORK/ccache
    local words
    for words in '-c mark.cu' '--cross-backend=clang -c mark.cu' '--cross-launcher=ccache -c mark.cu' \
        '-shared -Xcompiler=-fPIC mark.cpp -o mark.o' '-E mark.cpp' '-M mark.cpp -MF mark.d' \
        "--cross-exec c++ -I$C13/include -c mark.cpp"; do
        # shellcheck disable=SC2086
        ok "$X" $words
        lacks out 'error:' 'not found' 'No such file'
    done
    same "$(grep -c 'warning: #warning only once' out)" 1
    echo 'syntax error' >>mark.cpp
    try "$X" -c mark.cpp
    did_fail
    has out syntax
    lacks out 'No such file'
}

test_a_cache_in_front_gets_a_moved_header() {
    export CCACHE_DIR=$WORK/ccache SCCACHE_DIR=$WORK/sccache SCCACHE_SERVER_UDS=$WORK/socket SCCACHE_IDLE_TIMEOUT=20
    write_source_with_moved_header
    ok ccache "$X" -c mark.cu -o mark.o
    ok "$TOOLS/sccache" "$X" -c mark.cu -o mark.o
}

test_headers_are_not_read_unless_the_compile_fails() {
    echo '#include "seldom.h"' >often.h
    echo 'int seldom;' >seldom.h
    printf '%s\n' '#if 0' '#include "often.h"' '#endif' >skips.cu
    ok strace -f -e trace=openat -o trace "$X" --cross-target=gh200 -c skips.cu
    lacks trace often.h
}

test_held_messages_keep_their_colour_and_survive_a_signal() {
    echo '#warning seen' >warns.cpp
    ok env TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$X" -c warns.cpp </dev/null
    has out $'\e[01' seen
    script slow-g++ 'case "$*" in *warns.cpp*) echo early >&2; touch started; sleep 600 ;; esac' 'exec g++ "$@"'
    "$X" -ccbin ./slow-g++ -c warns.cpp 2>errors &
    until [[ -e started ]]; do sleep 0.1; done
    kill $!
    wait $! || true
    has errors early
}
