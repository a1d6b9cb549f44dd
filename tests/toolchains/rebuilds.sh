# shellcheck shell=bash disable=SC2016
# After any change to the target, the next build recompiles what it must. board.sh has the copies of a board.

rule() {
    echo "{name: bot, extends: gh200, host-flags: [$1]}" >rule.yaml
}

bot() {
    "$X" --cross-cuda="$C118" --cross-rules=rule.yaml --cross-target=bot "$@"
}

write_program() {
    printf '#include <stdio.h>\nint main(void) { printf("%%d", (char)255); }\n' | tee a.c >a.cu
}

# follows_the_rule PROGRAM COMMAND...: it is built already, for an unsigned char.
follows_the_rule() {
    same "$(arm "$1")" 255
    rule -fsigned-char
    ok "${@:2}"
    same "$(arm "$1")" -1
    touch before
    ok "${@:2}"
    test ! "$1" -nt before
    rule -funsigned-char
    ok "${@:2}"
    same "$(arm "$1")" 255
}

test_a_changed_rule_rebuilds_a_cmake_tree() {
    write_program
    cmake_project 'project(p C CUDA)' 'add_executable(c a.c)' 'add_executable(cu a.cu)'
    rule -funsigned-char
    ok bot --cross-exec sh -c 'cmake -B make && cmake --build make && cmake -B ninja -G Ninja && ninja -C ninja'
    follows_the_rule make/c bot --cross-exec cmake --build make
    follows_the_rule ninja/cu ninja -C ninja
}

test_a_changed_rule_rebuilds_under_meson_and_make() {
    write_program
    printf '%s\n' "project('p', 'c')" "executable('c', 'a.c')" >meson.build
    printf '%s\n' 'app: a.o; $(NVCC) a.o -o app' 'a.o: a.cu; $(NVCC) -MMD -c a.cu' '-include a.d' >Makefile
    rule -funsigned-char
    ok bot --cross-exec sh -c 'meson setup meson && ninja -C meson && make'
    follows_the_rule meson/c ninja -C meson
    follows_the_rule ./app make NVCC="$X --cross-cuda=$C118 --cross-rules=rule.yaml --cross-target=bot"
}

test_the_oldest_meson_sees_a_changed_header() {
    printf '%s\n' "project('p', 'cuda')" "executable('app', 'a.cu')" >meson.build
    printf '#include "n.h"\n#include <cstdio>\nint main() { printf("%%d", N); }\n' >a.cu
    echo '#define N 1' >n.h
    ok in_target /usr/bin/meson setup build
    ok ninja -C build
    echo '#define N 2' >n.h
    ok ninja -C build
    same "$(arm build/app)" 2
}

test_no_dependency_list_names_the_cache() {
    local way
    # CUDA 13 has dropped this header, so it comes from the cache.
    echo '#include <surface_functions.h>' >s.cu
    for way in '-MD -MF s.d -c' '-MMD -MP -c' '-M -o s.d' '-M' '-MD -c --cross-backend=clang' '-M --cross-backend=clang' \
        '-MD -c --cross-launcher=ccache'; do
        rm -f s.d
        # shellcheck disable=SC2086 # several words
        CCACHE_DIR=$WORK/ccache ok "$X" --cross-target=gh200 $way s.cu
        [[ -e s.d ]] || matching -v ^nvcc-cross out >s.d
        has s.d s.cu
        lacks s.d "$XDG_CACHE_HOME" "$TMPDIR"
    done
    printf '%s\n' 's.o: s.cu; $(NVCC) -MD -c s.cu' '-include s.d' >Makefile
    ok make -B NVCC="$X --cross-target=gh200"
    rm -r "$XDG_CACHE_HOME"
    ok make -q
}
