# shellcheck shell=bash disable=SC2016 # dollars are for CMake, or are meant as text
# --cross-run, and the runner that build systems get.

test_arguments_streams_status_and_signals_pass() {
    program app '#include <stdio.h>
        #include <stdlib.h>
        int main(int c, char **v) { if (c < 2) abort(); printf("%s [%s] %c", v[0], v[1], getchar()); fputs(" error", stderr); return 9; }'
    try "$X" --cross-target=gh200 --cross-run ./app 'a $b --cross-x' <<<z
    exited 9
    has out './app [a $b --cross-x] z' error
    same "$(python3 -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:], stderr=subprocess.DEVNULL))' \
        bash -c 'ulimit -c 0; exec "$@"' - "$X" --cross-run app)" -6
    try "$X" --cross-target=gh200 --cross-run /bin/true
    refused 'is for x86_64'
    try "$X" --cross-target=gh200 --cross-run ./none
    refused "cannot find the program './none'"
}

test_probes_see_the_boards_cpu() {
    program features '#include <sys/auxv.h>
        #include <stdio.h>
        int main(void) { long c = getauxval(AT_HWCAP); printf("%d%d%d", !!(c & HWCAP_ATOMICS), !!(c & HWCAP_ASIMDDP), !!(c & HWCAP_SVE)); }'
    local board
    for board in jetson-nano=000 jetson-xavier=100 jetson-orin=110 jetson-thor=111 gh200=111; do
        same "$board $("$X" --cross-target="${board%=*}" --cross-run ./features)" "$board ${board#*=}"
    done
    cmake_project 'project(p C)' 'include(CheckCSourceRuns)' \
        'check_c_source_runs("#include <sys/auxv.h>\nint main(void) { return !(getauxval(AT_HWCAP) & HWCAP_SVE); }" HAVE_SVE)'
    ok "$X" --cross-cuda="$C126" --cross-target=jetson-orin@jp6.2 --cross-exec cmake -B b
    has out 'HAVE_SVE - Failed'
}

test_a_debugger_gets_the_program_itself() {
    program app 'int main(void) { return 0; }'
    QEMU_GDB=$PWD/socket "$X" --cross-target=jetson-orin --cross-run ./app &
    wait_for test -S socket
    ok timeout 60 gdb-multiarch -batch app -ex 'set sysroot /usr/aarch64-linux-gnu' -ex 'target remote socket' -ex 'break main' -ex continue -ex continue
    has out 'in main' 'exited normally'
    wait $!
}

test_the_tests_own_library_path() {
    old_board
    echo 'int helper(void) { return 3; }' >helper.c
    echo 'int helper(void); int main(void) { return helper() != 3; }' >t.c
    cmake_project 'project(p C)' 'set(CMAKE_SKIP_BUILD_RPATH ON)' 'enable_testing()' 'add_library(f SHARED helper.c)' \
        'add_executable(t t.c)' 'target_link_libraries(t f)' 'add_test(NAME t COMMAND t)' \
        'set_tests_properties(t PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${CMAKE_BINARY_DIR})'
    find board -lname '/*' -exec sh -c 'ln -sfrT "board$(readlink "$0")" "$0"' {} \;
    ok "${B[@]}" --cross-exec sh -c 'cmake -B b && cmake --build b && ctest --test-dir b'
    LD_LIBRARY_PATH=b ok "${B[@]}" --cross-run b/t
}

test_a_program_runs_until_it_calls_an_import_library() {
    local thor=("$X" --cross-target=jetson-thor@jp7.0)
    printf '%s\n' '#include <cublas_v2.h>' '#include <cstdio>' '__global__ void k() {}' \
        'int main(int c, char **) { cublasHandle_t h; if (c > 1) return cublasCreate(&h); puts("ran"); }' >t.cu
    ok "${thor[@]}" t.cu -lcublas -o t
    same "$("${thor[@]}" --cross-run ./t)" ran
    try "${thor[@]}" --cross-run ./t call
    exited 127
    has out 'has called cublasCreate_v2' --cross-on
    printf '%s\n' "project('p', 'cuda')" "test('t', executable('t', 't.cu', link_args: '-lcublas'))" >meson.build
    ok "${thor[@]}" --cross-exec sh -c 'meson setup b && meson test -C b -v'
    has out ran
}

test_where_the_kernel_starts_aarch64_programs() {
    printf '%s\n' '#include <sys/auxv.h>' '#include <iostream>' 'int main() { std::cout << "sve " << !!(getauxval(AT_HWCAP) & HWCAP_SVE); }' >gen.cpp
    ok with_binfmt "$X" --cross-cuda="$C126" --cross-target=jetson-orin@debian12 --cross-exec sh -c 'c++ gen.cpp -o gen && ./gen'
    has out 'sve 0'
}
