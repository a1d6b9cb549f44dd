# shellcheck shell=bash
# C and C++ steps spread over two real distcc workers on loopback. CUDA steps stay here.

# serve_workers [WORDS BEFORE distccd...]
serve_workers() {
    local worker port
    mkdir distcc
    printf '/usr/bin/aarch64-linux-gnu-%s\n' gcc g++ gcc-12 g++-12 >compilers
    export DISTCC_HOSTS='' DISTCC_DIR=$PWD/distcc DISTCC_FALLBACK=0 DISTCC_CMDLIST=$PWD/compilers
    # shellcheck disable=SC2034 # for run-case
    CLEANUP=stop_workers
    for worker in one two; do
        port=$(free_port)
        as_user "$@" distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" --jobs 1 \
            --log-level info --log-file "$PWD/$worker.log" >"$worker.out" 2>&1 || true &
        wait_for grep -qs 'listening on' "$worker.log"
        DISTCC_HOSTS+=" 127.0.0.1:$port/1"
    done
}

stop_workers() {
    sed -n 's/^distccd\[\([0-9]*\)\].*listening on.*/\1/p' "$WORK"/work/*.log | xargs -r kill
    wait
}

write_project() {
    local n
    mkdir p
    cp hello.cu p
    for n in 1 2 3 4; do
        echo "char c$n(char *p, int n) { char b[64]; while (n--) b[n] = p[n] * $n; return b[*p]; }" >"p/c$n.c"
        printf '%s\n' '#include <map>' '#include <string>' "long x$n(std::map<std::string, long> &m) { return m[\"$n\"]; }" >"p/x$n.cpp"
    done
    # shellcheck disable=SC2016 # for make
    printf '%s\n' 'CFLAGS = -O2' 'CXXFLAGS = -O2 -fstack-protector-strong' 'app: c1.o x1.o c2.o x2.o c3.o x3.o c4.o x4.o hello.o' \
        $'\tnvcc $^ -o $@' 'hello.o: hello.cu' $'\tnvcc -c $<' >p/Makefile
}

# builds_alike COMMAND...: with and without the launcher.
builds_alike() {
    local file
    write_project
    ok "$@" make -j2 -C p
    mv p alone
    write_project
    ok "${@:1:$#-1}" --cross-launcher=distcc "${@: -1}" make -j4 -C p
    has one.log COMPILE_OK
    has two.log COMPILE_OK
    same "$(cat one.log two.log | grep -c COMPILE_OK) $(gpus p/app)" '8 sm_87'
    for file in alone/[cx]?.o; do cmp "$file" "p/${file#*/}"; done
}

test_under_cross_exec() {
    serve_workers
    builds_alike "$X" --cross-target=jetson-orin --cross-cuda="$C126" --cross-exec
}

test_under_cross_enter() {
    with_sysroot small
    ok small --cross-fetch --cross-packages=distcc
    serve_workers "$X" --cross-target=small --cross-cuda="$C126" --cross-enter
    builds_alike small --cross-enter
}
