# shellcheck shell=bash
# What every shell test can use. A test fails if any command does, even inside $(...), <(...) or a pipeline.

TOOLCHAINS=${NVCC_CROSS_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/nvcc-cross-toolchains}
export C13=$TOOLCHAINS/cuda-13.0            # x86-64 libraries only
export C118=$TOOLCHAINS/cuda-11.8           # also sbsa-linux and ppc64le-linux
export C118HOST=$TOOLCHAINS/cuda-11.8-host  # x86-64 libraries only
export ARM13=$TOOLCHAINS/runtime-13.0-aarch64
export C126=$TOOLCHAINS/cuda-12.6
export C132=$TOOLCHAINS/wheels-13.2/nvidia/cu13
export ARM132=$TOOLCHAINS/runtime-13.2-aarch64/nvidia/cu13/lib
export C135=$TOOLCHAINS/wheels-13.5/nvidia/cu13
export ARM135=$TOOLCHAINS/runtime-13.5-aarch64/nvidia/cu13/lib
export OLDROOT=$TOOLCHAINS/sysroot-arm64-glibc2.31
export PYROOT=$TOOLCHAINS/sysroot-arm64-python
export CLANG17=$TOOLCHAINS/clang-17/bin/clang++-17
export TOOLS=$TOOLCHAINS/tools/bin

# In CI only a GPU may be missing.
skip() {
    echo "skipped: $1"
    [[ -z ${CI:-} || $1 == *GPU* ]] || exit 1
    exit 77
}

# The ERR trap of run-case. The command of a `try` may fail, but not one that is substituted into it.
note_failure() {
    ((BASH_SUBSHELL <= ${tried_depth:--1})) || echo "$1" >>"$FAILURES"
}

# complain LINE...: fails the test, whatever the caller does with the status.
complain() {
    printf '%s\n' "$@" >>"$FAILURES"
    return 1
}

# try COMMAND...: runs it, with what it printed in the file `out` and its exit status in $status.
try() {
    # Behind `||`, a function would carry on after a failing line.
    local - tried_depth=$((BASH_SUBSHELL + 1))
    set +e
    (set -e && "$@") >out 2>&1
    status=$?
}

# ok COMMAND...: the same, and it must succeed.
ok() {
    try "$@"
    ((status == 0)) || complain "exit status $status: $*" "$(tail -n 40 out)"
}

# plan ARGUMENT...: explains a command. `out` has everything and `commands` the commands alone.
plan() {
    ok "$X" --cross-explain "$@"
    grep -v -e '^#' -e '^nvcc-cross: ' out >commands
}

# has FILE TEXT... and lacks FILE TEXT...: FILE may be <(command).
has() {
    local content text
    content=$(cat "$1")
    for text in "${@:2}"; do
        [[ $content == *"$text"* ]] || complain "no '$text' in:" "${content:0:1500}"
    done
}

lacks() {
    local content text
    content=$(cat "$1")
    for text in "${@:2}"; do
        [[ $content != *"$text"* ]] || complain "unwanted '$text' in:" "${content:0:1500}"
    done
}

same() {
    [[ $1 == "$2" ]] || complain "got:    $1" "wanted: $2"
}

# exited STATUS: that was the exit status of the last `try`.
exited() {
    ((status == $1)) || complain "exit status $status, not $1:" "$(tail -n 40 out)"
}

# did_fail: the last `try` failed, with whichever status its tool chose.
did_fail() {
    ((status != 0)) || complain "exit status 0:" "$(tail -n 40 out)"
}

# refused TEXT...: the last `try` ended with an error of ours that has every TEXT.
refused() {
    exited 1
    has out 'nvcc-cross: error: '
    has <(sed -n '/^nvcc-cross: error: /,$p' out) "$@"
}

# warned TEXT...: a single warning, with its notes, has every TEXT.
warned() {
    local warnings
    mapfile -t warnings < <(sed -zE 's/\n  (note|fix): / \1: /g' out | matching '^nvcc-cross: warning: ' | matching -F -- "$1")
    ((${#warnings[@]} == 1)) || complain "not one warning has '$1':" "$(cat out)"
    has <(echo "${warnings[0]}") "$@"
}

# matching ARGUMENT...: grep, for which finding nothing is no failure.
matching() {
    grep "$@" || (($? == 1))
}

cpu() {
    readelf -h "$1" | sed -n 's/^ *Machine: *//p' | sort -u
}

# The architectures of a file's machine code, and of its PTX, sorted.
gpus() {
    "$TOOLS/cuobjdump" -lelf "$1" | grep -oE 'sm_[0-9]+[af]?' | sort -uV | xargs
}

ptx() {
    "$TOOLS/cuobjdump" -lptx "$1" | matching -oE 'sm_[0-9]+[af]?' | sort -uV | xargs
}

# Run a program under qemu, with CUDA 11.8's real shared runtime at hand.
arm() {
    qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$C118/targets/sbsa-linux/lib" "$@"
}

ppc() {
    qemu-ppc64le -L /usr/powerpc64le-linux-gnu "$@"
}

# shared_fetch ARGUMENT...: fetches into the store that all tests and runs share. The test's own store then has
# those parts as if other targets had them, so that its own fetch finds them and downloads nothing.
shared_fetch() {
    local shared=$TOOLCHAINS/data/nvcc-cross/fetched own=$XDG_DATA_HOME/nvcc-cross/fetched record
    ok env XDG_DATA_HOME="$TOOLCHAINS/data" "$X" "$@"
    mkdir -p "$own"/{parts,targets}
    ln -sf "$shared"/parts/* "$own/parts"
    ln -sfn "$shared/clients" "$own/clients"
    for record in "$shared"/targets/*.yaml; do
        cp "$record" "$own/targets/shared-${record##*/}"
    done
}

# script FILE LINE...: writes a shell script.
script() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

# in_target COMMAND...: runs a build command for a board that needs nothing fetched.
in_target() {
    "$X" --cross-cuda="$C118" --cross-target=gh200 --cross-exec "$@"
}

# cmake_project LINE...
cmake_project() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' "$@" >CMakeLists.txt
}

# library FILE CODE FLAG... and program FILE CODE FLAG...: aarch64 files from C, which nvcc-cross has not seen.
library() {
    program "$1" "$2" -shared -nostdlib -fPIC -Wl,-soname,"${1##*/}" "${@:3}"
}

program() {
    mkdir -p "$(dirname "$1")"
    aarch64-linux-gnu-gcc -x c - -x none -o "$1" "${@:3}" <<<"$2"
}

# old_board: makes board/, a stand-in for an Orin on JetPack 5.1. $B builds for it, and $L is its library folder.
# shellcheck disable=SC2034 # for the tests
old_board() {
    cp -a "$OLDROOT" board
    echo '# R35 (release), REVISION: 4.1' >board/etc/nv_tegra_release
    printf 'ID=ubuntu\nVERSION_ID="20.04"\n' >board/etc/os-release
    L=$PWD/board/usr/lib/aarch64-linux-gnu
    B=("$X" --cross-cuda="$C118" --cross-target=jetson-orin --cross-sysroot="$PWD/board")
}
