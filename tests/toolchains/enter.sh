# shellcheck shell=bash disable=SC2016 # the commands are for the shell inside
# --cross-enter, in whole systems of Debian's packages.
# shellcheck source=tests/stand-ins/repository.sh
source "$TESTS/stand-ins/repository.sh"

# user_enters COMMAND...
user_enters() {
    as_user "$X" --cross-target=small --cross-cuda="$C126" --cross-enter "$@"
}

test_it_is_the_board() {
    with_sysroot small
    local before
    before=$(ls -A "$ROOT" "$ROOT/usr/local")
    try user_enters sh -c 'uname -m; dpkg --print-architecture; /usr/local/cuda/bin/nvcc --version; touch mine; exit 7'
    exited 7
    has out aarch64 arm64 'release 12.6'
    test -O mine
    same "$(user_enters sh -c 'id -u; pwd' | xargs)" "$(as_user id -u) $PWD"
    same "$(ls -A "$ROOT" "$ROOT/usr/local")" "$before"
    same "$(echo 'echo $((6 * 7))' | small --cross-enter)" 42
}

test_the_sysroots_gcc_is_all_the_compiler_that_it_needs() {
    with_sysroot small
    mkdir few
    ln -s "$(command -v bwrap)" "$(command -v qemu-aarch64-static)" "$(command -v md5sum)" few
    echo '{recipe: compiler, otherwise: carve one}' >"$XDG_CONFIG_HOME/nvcc-cross/no-compiler.yaml"
    local bare=(env PATH="$PWD/few" "$X" --cross-target=small --cross-cuda="$C126")
    ok "${bare[@]}" --cross-fetch --cross-enter nvcc hello.cu -o app
    warned 'only --cross-enter can build' 'carve one'
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    try "${bare[@]}" --cross-run ./app
    has out 'the program has called'
    ok "${bare[@]}" --cross-doctor
    has out 'only --cross-enter can build' 'linked a program for aarch64'
    try "${bare[@]}" -c hello.cu
    refused 'no host compiler'
    try "${bare[@]}" --cross-fetch=compiler
    refused 'carve one'
}

test_a_new_proxy_of_this_machines_apt_applies_inside() {
    with_sysroot small
    : >"$APT_CONFIG"
    ok small --cross-enter true
    echo 'Acquire::http::Proxy "http://me:MADE-UP@127.0.0.1:9";' >"$APT_CONFIG"
    has <(small --cross-enter cat /.nvcc-cross/run/apt.conf) MADE-UP
    same "$(grep -rl MADE-UP "$XDG_CACHE_HOME" || true)" ''
}

test_no_sysroot() {
    try "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 --cross-enter true
    refused '--cross-fetch --cross-packages'
    try "$X" --cross-cuda="$C118" --cross-target=jetson-orin --cross-sysroot="$OLDROOT" --cross-enter true
    refused 'has no programs'
}

test_streams_signals_the_terminal_and_the_job_server_pass() {
    with_sysroot small
    same "$(echo in | VALUE='a $b' small --cross-enter sh -c 'cat; echo "$VALUE $0"; echo 3 >&3' "it's" 3>&1 | xargs -d '\n')" "in a \$b it's 3"
    "$X" --cross-target=small --cross-cuda="$C126" --cross-enter sh -c 'trap "exit 5" TERM; touch ready; while sleep 0.1; do :; done' &
    wait_for test -e ready
    kill $!
    try_wait $!
    exited 5
    local command=("$X" --cross-target=small --cross-cuda="$C126" --cross-enter)
    same "$(python3 -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:]))' "${command[@]}" sh -c 'kill -USR1 $$')" -10
    has <(python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "${command[@]}" sh -c 'test -t 0 && echo tty >/dev/tty' </dev/null) tty
    # Each waits for the other, so they end only if the outer make lends its second job.
    printf '%s\n' 'all: a b' 'a: ; touch a.on; timeout 20 sh -c "until test -e b.on; do sleep 0.1; done"' 'b: ; touch b.on' >inner.mk
    printf 'all: ; +%s make -f inner.mk\n' "${command[*]}" >Makefile
    ok make -j2
    lacks out jobserver
}

try_wait() {
    status=0
    wait "$1" || status=$?
}

test_this_machines_tools_and_libraries_are_not_found() {
    with_sysroot small
    mkdir -p conda/{bin,lib,include} scripts
    cp /bin/true conda/bin/python3
    cp /usr/lib/x86_64-linux-gnu/libz.so.1 conda/lib
    script scripts/mine 'echo mine'
    PATH=$PWD/conda/bin:$PWD/scripts:$PATH CONDA_PREFIX=$PWD/conda CFLAGS="-isystem $PWD/conda/include" CPATH=$PWD/conda/include:$PWD \
        LIBRARY_PATH=$PWD/conda/lib ok user_enters sh -c 'env; mine; ls /usr/lib/x86_64-linux-gnu /usr/include/yaml.h; find /.nvcc-cross /lib64/ /usr -name "libyaml*"; true'
    lacks out "$PWD/conda" libyaml
    has out mine "CPATH=$PWD" "x86_64-linux-gnu': No such" "yaml.h': No such" CUDA_HOME=/usr/local/cuda
}

test_generators_and_the_boards_paths() {
    with_sysroot bot
    echo 'syntax = "proto3"; message M { int32 a = 1; }' >m.proto
    printf '#include <stdio.h>\nint main(void) { puts("int x;"); }\n' >gen.c
    printf '%s\n' '#include <QObject>' 'struct A : QObject { Q_OBJECT };' \
        'int main() { A a; return *a.metaObject()->className() != 65; }' '#include "main.moc"' >main.cpp
    cmake_project 'project(p C CXX CUDA)' 'set(CMAKE_AUTOMOC ON)' 'find_package(Qt5 REQUIRED COMPONENTS Core)' \
        'find_package(Protobuf REQUIRED)' 'find_package(expat CONFIG REQUIRED)' 'find_package(CUDAToolkit REQUIRED)' \
        'protobuf_generate_cpp(S H m.proto)' 'add_executable(gen gen.c)' \
        'add_custom_command(OUTPUT g.c COMMAND ${CMAKE_BINARY_DIR}/gen > g.c DEPENDS gen)' 'add_executable(app main.cpp g.c ${S})' \
        'target_link_libraries(app Qt5::Core protobuf::libprotobuf /usr/lib/aarch64-linux-gnu/libz.so)' \
        'add_executable(kernel hello.cu)' 'add_library(separate SHARED lib.cu use.cu)' \
        'set_target_properties(separate PROPERTIES CUDA_SEPARABLE_COMPILATION ON)' 'enable_testing()' 'add_test(old app)' \
        'cmake_host_system_information(RESULT cpu QUERY OS_PLATFORM)' 'message("on ${cpu} ${CMAKE_HOST_SYSTEM_PROCESSOR} ${CMAKE_CROSSCOMPILING}")'
    ok bot --cross-enter sh -c 'cmake -B b -G Ninja && ninja -C b && ctest --test-dir b'
    has out 'on aarch64 aarch64 FALSE'
    same "$(cpu b/app) $(gpus b/kernel) $(gpus b/libseparate.so)" 'AArch64 sm_87 sm_87'
    ok bot --cross-check b/{app,kernel}
}

test_the_example_checks_and_installs_as_its_guide_says() {
    with_sysroot small
    cp -r "$TESTS/../examples" .
    ok "$X" --cross-target=small --cross-cuda="$C13" --cross-cuda-libs="$ARM13" --cross-enter make -C examples/make check install DESTDIR="$PWD/staged"
    has out 'no GPU to run on'
    has <("$X" --cross-target=small --cross-check staged/) 'staged/usr/local/bin/squares  program; sm_87'
}

test_a_makefile_written_on_the_board() {
    with_sysroot small
    printf '%s\n' 'app: hello.cu -lm' \
        '	/usr/local/cuda-12.6/bin/nvcc -ccbin /usr/bin/g++ -arch=native -Xcompiler -mcpu=native $< -o app; echo $(MAKE_HOST)' >Makefile
    ok small --cross-enter env -i /usr/bin/make PATH=/usr/bin
    has out aarch64-unknown-linux-gnu
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    try small --cross-enter ./app
    has out 'the program has called'
}

test_links_are_checked_and_a_launcher_caches() {
    with_sysroot small
    "$C126/bin/nvcc" -ccbin aarch64-linux-gnu-g++ -target-dir x86_64-linux -arch=sm_90 -c hello.cu
    try small --cross-enter nvcc hello.o -o app
    refused sm_87
    export CCACHE_DIR=$PWD/ccache
    local _
    for _ in 1 2; do
        ok small --cross-launcher=ccache --cross-enter sh -c 'cc -c plain.c && nvcc -c hello.cu'
    done
    same "$(ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }') $(gpus hello.o)" '2 sm_87'
}

test_the_boards_python() {
    with_sysroot bot
    mkdir p
    printf '%s\n' '#include <Python.h>' '#include <numpy/arrayobject.h>' 'static PyModuleDef d = {PyModuleDef_HEAD_INIT, "m"};' \
        'PyMODINIT_FUNC PyInit_m(void) { return PyModule_Create(&d); }' >p/m.c
    printf '%s\n' 'import numpy' 'from setuptools import *' \
        'setup(name="m", version="1", ext_modules=[Extension("m", ["m.c"], [numpy.get_include()])])' >p/setup.py
    mkdir home
    HOME=$PWD/home ok bot --cross-enter sh -c 'set -e; pip wheel --no-index --no-build-isolation ./p
        pip install --user --break-system-packages --no-index m-1-*.whl; python3 -c "import m"'
    test -f m-1-cp311-cp311-linux_aarch64.whl
    absent home/.local
}

test_a_build_that_resets_its_environment() {
    with_sysroot bot
    echo 'int main(void) { return 0; }' >m.c
    echo 'Environment().Program("app", "m.c")' >SConstruct
    ok bot --cross-enter scons
    same "$(cpu app)" AArch64
}

test_probes_see_the_boards_cpu_and_gpu() {
    with_sysroot small
    printf '%s\n' '#include <sys/auxv.h>' '#include <stdio.h>' \
        'int main(void) { long c = getauxval(AT_HWCAP); printf("sve %d dot %d\n", !!(c & HWCAP_SVE), !!(c & HWCAP_ASIMDDP)); }' >c.c
    ok small --cross-enter bash -c 'set -e; cc c.c -o c; ./c; cat /proc/cpuinfo; perl -pe "" /proc/cpuinfo; echo $HOSTTYPE
        cc -mcpu=native -Q --help=target | grep mcpu=; tr "\0" " " </proc/device-tree/compatible; test -e /proc/device-tree/model; echo has-model
        perl -pe "" /sys/firmware/devicetree/base/model | tr -d "\0"; nvidia-smi --query-gpu=compute_cap --format=csv,noheader'
    has out 'sve 0 dot 1' asimddp cortex-a78ae nvidia,tegra234 has-model 'Jetson AGX Orin' 8.7
    lacks out sse2 x86
    echo '{system: debian12, l4t: [36.4]}' >l4t.yaml
    has <(small --cross-rules=l4t.yaml --cross-enter cat /etc/nv_tegra_release) '# R36 (release), REVISION: 4.0'
    absent "$ROOT/etc/nv_tegra_release"
}

test_installing_stays_in_the_sysroot() {
    with_sysroot small
    serve_repository
    local name=test-$RANDOM$RANDOM
    mkdir -p files/sdk/opt/sdk
    echo 'int sdk;' >files/sdk/opt/sdk/sdk.h
    script files/sdk/DEBIAN/postinst 'set -e' 'test "$(id -u)" = 0' 'chown root:staff /opt/sdk' \
        'update-alternatives --install /usr/include/sdk.h sdk /opt/sdk/sdk.h 1' \
        'update-alternatives --install /usr/bin/cc cc /usr/bin/g++ 99'
    package own stable sdk 1 all
    ok user_enters sh -c "set -e; apt-get install -y ./repository/own/pool/stable/sdk_1_all.deb; echo 'int kept;' | sudo -E tee /usr/local/include/$name.h"
    lacks out manual
    absent "/usr/local/include/$name.h" /opt/sdk
    same "$(realpath "$ROOT/usr/bin/cc") $(find "$ROOT" -lname '/*')" "$ROOT/usr/bin/aarch64-linux-gnu-g++-12 "
    printf '#include <%s.h>\n#include <sdk.h>\n' "$name" >m.c
    ok small --cross-exec cc -c m.c
    same "$(user_enters sudo A=b sh -c 'echo $A $(id -u)')" 'b 0'
}

# cpu_of COMMAND: the CPU that the shell which it starts is really built for.
cpu_of() {
    small --cross-enter "$@" -c 'grep -o -m1 -e qemu-aarch64 -e /twins/ /proc/$$/task/$$/maps; true'
}

test_a_twin_stands_only_for_its_very_original() {
    with_sysroot small
    same "$(cpu_of sh) $(cpu_of /usr/bin/dash)" '/twins/ /twins/'
    same "$(small --cross-enter readelf -h /bin/sh | grep -c AArch64)" 1
    same "$(NVCC_CROSS_EMULATE='da*' cpu_of sh)" qemu-aarch64
    same "$(cpu_of env LD_PRELOAD=libm.so.6 sh)" qemu-aarch64
    has <(small --cross-doctor) 'twins           bash binutils'

    # Another program under its name, and then another version.
    rm "$ROOT/usr/bin/dash"
    cp "$ROOT/usr/bin/bash" "$ROOT/usr/bin/dash"
    same "$(cpu_of sh)" qemu-aarch64
    sed -i '/^Package: make$/,/^$/s/^Version: .*/Version: 4.2-1/' "$ROOT/var/lib/dpkg/status"
    has <(small --cross-doctor) '/usr/bin/dash: it is not the file that its package installed' 'make: no build of version 4.2-1'
}

# The folder is a stand-in for a package such as gcc-14-offload-nvptx.
test_openmp_goes_to_the_original_where_it_can_offload() {
    with_sysroot small
    mkdir "$ROOT/usr/lib/gcc/aarch64-linux-gnu/12/accel"
    echo >>"$ROOT/var/lib/dpkg/status"
    ok small --cross-enter true
    local traced=(strace -f -qq -e trace=execve -s 200 "$X" --cross-target=small --cross-cuda="$C126" --cross-enter cc -c plain.c)
    ok "${traced[@]}"
    has <(grep 'execve("/.nvcc-cross/twin/' out) /cc1
    ok "${traced[@]}" -fopenmp
    has <(grep 'execve("[^"]*qemu' out) /cc1
}

# Debian 12's own gcc has a fix to the stack protector that its cross compiler has not.
test_flags_with_which_a_twin_differs_go_to_the_original() {
    with_sysroot small
    echo 'void use(char *); void f(void) { char bytes[24]; use(bytes); }' >f.c
    local flags=(-O2 -fstack-protector-strong -S f.c -o -)
    same "$(small --cross-enter gcc "${flags[@]}")" "$(NVCC_CROSS_EMULATE='*' small --cross-enter gcc "${flags[@]}")"
}

test_twins_link_as_the_native_tools_do() {
    with_sysroot small
    library inner/libinner.so 'int inner(void) { return 4; }'
    library outer/libouter.so 'int inner(void); int outer(void) { return inner(); }' -Linner -linner
    echo 'int outer(void); int three(void); int main(void) { return outer() + three(); }' >m.c
    echo 'int three(void) { return 3; }' >three.c
    try small --cross-enter sh -c 'set -e; export LD_LIBRARY_PATH=inner:outer; cc -flto -c m.c three.c; ar rcs libthree.a three.o
        cc -flto m.o -L. -Louter -lthree -louter -o app; LIBRARY_PATH=outer:. cc -fuse-ld=gold m.c three.c -louter -o app2; ./app'
    exited 7
    printf 'const char *text = "\xb5";\n' >latin.c
    ok small --cross-enter cc -finput-charset=KOI8-R -c latin.c
}

test_the_twin_of_gcc_searches_the_library_path_as_the_original_does() {
    with_sysroot small
    mkdir -p p/lib/aarch64-linux-gnu/12 p/lib64 stubs own 'a blank'
    echo 'int main(void) { return 0; }' | tee m.h >m.c
    # The folders that the linker tries, and what gcc is: the parent of the program that -wrapper names.
    script order 'cc m.c -Lown -lnothing -Wl,--verbose,-L/var 2>&1 | sed -n "s,^attempt to open \(.*\)/libnothing.so failed,\1,p" |' \
        'xargs -d "\n" realpath -qe | awk "!seen[\$0]++"'
    script parent 'readlink /proc/$PPID/exe; exit 1'
    local LIBRARY_PATH
    for LIBRARY_PATH in 'a blank:stubs' "stubs:p/lib64::$PWD/p/lib:/missing"; do
        export LIBRARY_PATH
        ok small --cross-enter ./order
        has out "$PWD/stubs"
        same "$(cat out)" "$(NVCC_CROSS_EMULATE='*gcc*' small --cross-enter ./order)"
    done
    try small --cross-enter cc -wrapper ./parent m.c
    has out /twins/
    ok small --cross-enter sh -c 'cc m.h && cc -flto m.c && ./a.out'
}

# strace is a stand-in for a kernel before 6.7, which refuses that mount.
test_without_a_binfmt_misc_of_our_own() {
    with_sysroot small
    local old=(strace -f -qq -o /dev/null -P /.nvcc-cross/binfmt -e trace=mount -e inject=mount:error=EPERM --seccomp-bpf
        "$X" --cross-target=small --cross-cuda="$C126" --cross-enter) before
    before=$(find "$ROOT/usr/bin" -printf '%P %i\n' | sort)
    ok with_binfmt "${old[@]}" sh -c 'grep -m1 /twins/ /proc/$$/maps && ls /usr/bin/.dash.nvcc-cross && nvcc hello.cu -o app && cc plain.c -c'
    same "$(gpus app)" sm_87
    same "$(find "$ROOT/usr/bin" -printf '%P %i\n' | sort)" "$before"

    # What a killed run has left goes with the next.
    try with_binfmt "${old[@]}" sh -c 'kill -KILL $PPID'
    test -e "$ROOT/usr/bin/.dash.nvcc-cross"
    ok small --cross-enter true
    same "$(find "$ROOT/usr/bin" -printf '%P %i\n' | sort)" "$before"
}

test_forbidden_namespaces_get_their_remedy() {
    with_sysroot small
    local forbidden=(unshare --map-root-user sh -c 'echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"' -
        "$X" --cross-target=small --cross-cuda="$C126")
    try "${forbidden[@]}" --cross-enter true
    refused 'allows no user namespace' 'sysctl user.max_user_namespaces'
    ok "${forbidden[@]}" --cross-doctor
    has out 'sysctl user.max_user_namespaces'
}

test_a_fetch_waits_for_those_inside() {
    with_sysroot small
    small --cross-enter sh -c 'touch inside; until test -e go; do sleep 0.1; done; test -x /usr/local/cuda/bin/nvcc' &
    local visitor=$!
    wait_for test -e inside
    ok small --cross-enter true
    small --cross-unfetch >waiting 2>&1 &
    wait_for grep -qs 'Waiting until' waiting
    touch go
    wait "$visitor"
    wait $!
    absent "$ROOT"
}

test_errors_of_cross_exec_point_here() {
    with_sysroot small
    try small --cross-exec no-such-generator
    refused 'or build with --cross-enter'
    echo 'int main(void) { return 0; }' >gen.c
    printf 'all: ; cc gen.c -o gen && ./gen\n' >Makefile
    try small --cross-exec make
    ((status == 0)) || warned 'gen is for aarch64' 'or build with --cross-enter'
}

test_the_dockerfile() {
    with_sysroot small
    static_tree "$PWD/tree"
    rm -r "$ROOT"/var/lib/apt/lists/*_*
    image_of board arm64 "$ROOT"
    image_of nvcc-cross amd64 tree
    cp -r "$TESTS/../examples" .
    # The image has no CUDA, and no Python to fetch one with.
    ok buildah_here bud --isolation chroot --pull-never --build-arg BASE=localhost/board -v "$(realpath "$C126"):/mnt:ro" \
        --build-arg TARGET='jetson-orin@debian12 --cross-cuda=/mnt' -f examples/docker/Dockerfile -t built examples
    has out 'twins of its programs'
    lacks out emulated
    local image
    image=$(buildah_here mount "$(buildah_here from --pull-never --arch arm64 built)")
    same "$(cpu "$image/src/make/squares") $(gpus "$image/src/make/squares")" 'AArch64 sm_87'
    same "$(find "$image" -name '*nvcc-cross*' ! -empty ! -path '*/etc/apt/*' -o -name 'cuda*' -path '*/usr/local/*' -o -name lib64)" ''
    diff -r --no-dereference "$ROOT/usr/bin" "$image/usr/bin"
}
