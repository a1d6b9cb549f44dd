# shellcheck shell=bash disable=SC2016 # dollars are for CMake, or are meant as text
# --cross-on, with real ssh, sshd and rsync. The board is a stand-in with no GPU: Debian's arm64 system under qemu,
# with a home of 24 MB, which cannot see the project's folder.

serve_board() {
    with_sysroot small
    mkdir p home
    setpriv --pdeathsig KILL unshare --map-root-user --mount sh -c \
        'mount -t tmpfs -o size=24m none home && mount -t tmpfs none p && touch ready && exec sleep 1000' &
    HOLDER=$!
    wait_for test -e ready
    script serve "echo >>'$PWD/sessions'" "exec nsenter -t $HOLDER -U -m --preserve-credentials env -C '$PWD/home' HOME='$PWD/home' ON_BOARD=yes \\" \
        "PATH='$PATH' XDG_DATA_HOME='$XDG_DATA_HOME' XDG_CONFIG_HOME='$XDG_CONFIG_HOME' XDG_CACHE_HOME='$XDG_CACHE_HOME' TMPDIR='$TMPDIR' \\" \
        "'$X' --cross-target=small --cross-cuda='$C126' --cross-enter sh -c \"\$SSH_ORIGINAL_COMMAND\""
    serve_ssh
    TOP=$PWD
    # shellcheck disable=SC2034 # for run-case
    CLEANUP=close_connections
    cd p || exit
}

close_connections() {
    local socket
    for socket in "$TMPDIR"/nvcc-cross-*/*/ssh; do
        ssh -S "$socket" -O exit board 2>/dev/null || true
    done
}

on() {
    small --cross-on=robot "$@"
}

# on_the_board COMMAND...: in its home.
on_the_board() {
    nsenter -t "$HOLDER" -U -m --preserve-credentials env -C "$TOP/home" "$@"
}

# A program that runs its argument as a script, there.
shell_program() {
    program shell '#include <unistd.h>
        int main(int c, char **v) { char *a[99] = {"sh", "-c"}; for (int i = 1; i < c; i++) a[i + 1] = v[i]; execv("/bin/sh", a); }'
}

test_arguments_streams_status_and_signals_pass() {
    serve_board
    shell_program
    MY_TOKEN=secret GTEST_FILTER='a b' try on --cross-run ./shell 'echo "$ON_BOARD $(uname -m) [$0] [$1] $GTEST_FILTER.$MY_TOKEN."; cat; echo error >&2; exit 255' \
        $'a $b `c` "d" \'e\'\n;f' '' <<<input
    exited 255
    has out $'yes aarch64 [a $b `c` "d" \'e\'\n;f] [] a b..' input error
    same "$(head -c 300000 /bin/bash | on --cross-run ./shell cat | cksum)" "$(head -c 300000 /bin/bash | cksum)"
    same "$(python3 -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:]))' "$X" --cross-target=small --cross-on=robot --cross-run ./shell 'kill -USR1 $$')" -10
    same "$(grep -c Accepted ../ssh/log) $(on_the_board ls -A) $(on_the_board find .cache -path '*/runs/*')" '1 .cache '
    try small --cross-on='-oProxyCommand=touch x' --cross-run ./shell true
    refused 'takes [USER@]HOST'
}

test_files_go_there_and_come_back() {
    serve_board
    shell_program
    local name names=('-rf' 'a b' $'new\nline' '$(touch x)' "it's" '*' 'back\slash' 'café')
    mkdir -p data/empty .git build ../p-sources
    for name in "${names[@]}"; do echo "$name" >"data/$name"; done
    echo MADE-UP-SECRET | tee .env .git/config data/id_rsa build/a.o >/dev/null
    ln -s ../.env data/link
    echo outside >../p-sources/input
    ok on --cross-run ./shell 'mkdir new; cp -r data/. new; echo more >>"data/a b"; cat "$0" >"${1#*:}"; echo no >.hidden; echo no >../escaped; ln -s /etc/passwd leak; test -d data/empty' \
        "$TOP/p-sources/input" "--output=xml:$TOP/p-sources/result"
    for name in "${names[@]}"; do same "$(cat "new/$name")" "$name"; done
    same "$(xargs <'data/a b') $(cat ../p-sources/result)" 'a b more outside'
    absent .hidden ../escaped leak x
    same "$(on_the_board sh -c 'grep -rl MADE-UP-SECRET . || true')" ''

    ln -s ../.git data/folder
    ok on --cross-run ./shell 'echo no >data/link; mkdir -p data/folder/new; echo no >data/folder/new/file'
    absent .git/new
    same "$(cat .env)" MADE-UP-SECRET

    # Only what has changed is sent, and what is gone here is gone there.
    on --cross-run ./shell true </dev/null
    : >../sessions
    on --cross-run ./shell true </dev/null
    same "$(wc -l <../sessions)" 1
    local time
    time=$(stat -c %y data/café)
    echo CAFÉ >data/café
    touch -d "$time" data/café
    rm data/-rf
    same "$(on --cross-run ./shell 'cat data/café; test ! -e data/-rf')" CAFÉ
    on_the_board rm -r .cache
    same "$(echo again | on --cross-run ./shell cat)" again
}

test_ctest_and_meson_run_their_tests_there() {
    serve_board
    echo 'int helper(void) { return 3; }' >helper.c
    printf '%s\n' '#include <stdlib.h>' '#include <unistd.h>' 'int helper(void);' \
        'int main(int c, char **v) { return !getenv("ON_BOARD") || access(getenv("DATA"), R_OK) || access(v[1], R_OK) || helper() != 3; }' >t.c
    cmake_project 'project(p C)' 'enable_testing()' 'add_library(f SHARED helper.c)' 'set_target_properties(f PROPERTIES LIBRARY_OUTPUT_DIRECTORY ../lib)' \
        'add_executable(t t.c)' 'target_link_libraries(t f)' 'foreach(n RANGE 1 24)' 'add_test(NAME t${n} COMMAND t ${CMAKE_SOURCE_DIR}/t.c)' \
        'set_tests_properties(t${n} PROPERTIES ENVIRONMENT DATA=${CMAKE_SOURCE_DIR}/helper.c)' 'endforeach()'
    ok small --cross-exec sh -c 'cmake -B b && cmake --build b'
    try small --cross-exec ctest --test-dir b -R 't1$'
    did_fail
    ok on --cross-exec ctest --test-dir b -j12 --output-on-failure
    printf '%s\n' "project('p', 'c')" "t = executable('t', 't.c', link_with: shared_library('f', 'helper.c'))" \
        "test('t', t, args: files('t.c'), env: {'DATA': meson.current_source_dir() / 'helper.c'})" >meson.build
    ok on --cross-exec sh -c 'meson setup m && meson test -C m'
    same "$(grep -c Accepted ../ssh/log)" 1
}

test_cargo_runs_its_tests_there() {
    serve_board
    mkdir src
    printf '%s\n' '[package]' 'name = "p"' 'version = "0.1.0"' 'edition = "2021"' >Cargo.toml
    echo '#[test] fn there() { std::env::var("ON_BOARD").unwrap(); std::fs::read("Cargo.toml").unwrap(); }' >src/lib.rs
    PATH=$TOOLCHAINS/rust/bin:$PATH CARGO_HOME=$TOP/cargo RUSTFLAGS=-Cstrip=symbols ok on --cross-exec cargo test --offline --lib
    has out '1 passed'
}

test_inside_only_the_projects_programs_run_there() {
    serve_board
    # Only the sysroot has this library.
    library "$ROOT/usr/local/lib/libextra.so" 'int extra(void) { return 0; }'
    printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' 'int extra(void);' 'int main(void) { printf("test %s\n", getenv("ON_BOARD")); return extra(); }' >t.c
    printf 'check: ; cc t.c -lextra -o t && ./t && perl -e %s\n' "'print qq(perl \$\$ENV{ON_BOARD}.)'" >Makefile
    ok on --cross-enter make check
    has out 'test yes' 'perl .'
    has <(on_the_board find .cache) libextra.so
}

test_what_cannot_load_and_another_board_are_refused() {
    serve_board
    shell_program
    "$X" --cross-target=gh200 --cross-cuda="$C126" ../hello.cu -o hopper 2>/dev/null
    try on --cross-run ./hopper
    refused 'was not sent' sm_87
    lacks <(on_the_board find .cache) hopper
    try "$X" --cross-target=jetson-thor --cross-on=robot --cross-run ./shell true
    refused 'robot is a jetson-orin' sm_87
    try "$X" --cross-target=jetson-orin@jp6.2 --cross-on=robot --cross-run ./shell true
    refused 'is on debian12'
}

is_gone() {
    [[ ! -d /proc/$1 ]]
}

# start_endless: sets $RUN here and $REMOTE there.
start_endless() {
    rm -f ../said
    "$X" --cross-target=small --cross-on=robot --cross-run ./shell 'trap "exit 3" TERM; echo $$; while sleep 0.1; do :; done' >../said 2>../complaints &
    RUN=$!
    wait_for test -s ../said
    REMOTE=$(cat ../said)
}

ended_with() {
    local status=0
    wait "$RUN" || status=$?
    same "$status" "$1"
    wait_for is_gone "$REMOTE"
}

test_signals_time_outs_and_a_lost_connection_stop_the_program() {
    serve_board
    shell_program
    start_endless
    kill "$RUN"
    ended_with 3
    # As ctest does on a time-out.
    start_endless
    kill -KILL "$RUN"
    ended_with 137
    start_endless
    close_connections
    ended_with 1
    has ../complaints 'connection to robot was lost'
    ok on --cross-run ./shell true
}

test_a_full_disk_is_never_a_pass() {
    serve_board
    shell_program
    try on --cross-run ./shell 'cat /dev/zero >big; true'
    ((status == 0)) || refused 'make room there'
    rm -f big
    head -c 30000000 /dev/zero >large
    try on --cross-run ./shell true
    refused 'make room there'
    rm large
    ok on --cross-run ./shell true
}

test_two_developers_do_not_disturb_each_other() {
    serve_board
    shell_program
    echo first >data
    on --cross-run ./shell 'echo started; until test -e "$HOME/go"; do sleep 0.1; done; cat data' >../first &
    wait_for test -s ../first
    echo second >data
    same "$(on --cross-run ./shell 'cat data')" second
    same "$(HOME=$TOP/other on --cross-run ./shell 'touch "$HOME/go"; cat data')" second
    wait $!
    same "$(xargs <../first)" 'started first'
}

test_the_doctor_reports_on_the_board() {
    serve_board
    try on --cross-doctor
    refused 'bug report'
    has out 'its model       NVIDIA Jetson AGX Orin' 'its system      debian12' 'MISSING trial run' cudaDriverGetVersion
    lacks out robot
}
