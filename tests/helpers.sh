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
export C132ARM=$TOOLCHAINS/wheels-13.2-aarch64/nvidia/cu13
export PATH=$TOOLCHAINS/qemu-static:$PATH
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

# with_sysroot TARGET: gives the test its own copy of that sysroot of inputs/sysroots.yaml, as $ROOT.
# `$TARGET ARGUMENT...` is then nvcc-cross for it.
# shellcheck disable=SC2034 # for the tests
with_sysroot() {
    local shared=$TOOLCHAINS/sysroots/nvcc-cross own=$XDG_DATA_HOME/nvcc-cross folder
    mkdir -p "$own"/{sysroots,apt} "$XDG_CONFIG_HOME/nvcc-cross"
    cp "$TESTS/inputs/sysroots.yaml" "$XDG_CONFIG_HOME/nvcc-cross"
    link_copy "$shared/sysroots/$1@debian12" "$own/sysroots/$1@debian12"
    [[ -d $own/apt/lists ]] || link_copy "$shared/apt/lists" "$own/apt/lists"
    rm -f "$own/apt/lists/lock"
    ROOT=$own/sysroots/$1@debian12/current/root
    # Programs write these in place.
    for folder in etc var; do
        rm -r "${ROOT:?}/$folder"
        cp -a "$shared/sysroots/$1@debian12/current/root/$folder" "$ROOT"
    done
}

link_copy() {
    if ! cp -alT "$1" "$2" 2>/dev/null; then
        rm -rf "$2"
        cp -aT "$1" "$2"
    fi
}

bot() {
    "$X" --cross-target=bot --cross-cuda="$C126" "$@"
}

small() {
    "$X" --cross-target=small --cross-cuda="$C126" "$@"
}

# as_user COMMAND...: not as root, which may do too much. The test's files become that user's.
as_user() {
    if ((EUID == 0)); then
        unshare --map-user=1000 --map-group=1000 "$@"
    else
        "$@"
    fi
}

# with_binfmt COMMAND...: in a namespace whose kernel starts aarch64 programs, as it does where Docker is set up.
with_binfmt() {
    "$TESTS/with-binfmt" "$@"
}

wait_for() {
    local _
    for _ in {1..600}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    complain "in vain: $*"
}

absent() {
    local path
    for path; do
        [[ ! -e $path && ! -L $path ]] || complain "there is $path"
    done
}

# state DIRECTORY: all that a write to it would change.
state() {
    find "$1" -printf '%P %y %m %s %T@ %l\n' | sort | sha256sum
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# serve_ssh: every host name now leads to an sshd on loopback, which runs the script `serve` for each session.
serve_ssh() {
    local port
    [[ -x /usr/sbin/sshd ]] || skip "there is no sshd; run scripts/test"
    ((EUID != 0)) || mkdir -p /run/sshd
    mkdir -p ssh
    ssh-keygen -q -t ed25519 -N '' -f ssh/host-key
    ssh-keygen -q -t ed25519 -N '' -f ssh/user-key
    port=$(free_port)
    printf '%s\n' "ListenAddress 127.0.0.1:$port" "HostKey $PWD/ssh/host-key" "AuthorizedKeysFile $PWD/ssh/user-key.pub" \
        "ForceCommand $PWD/serve" 'PidFile none' 'StrictModes no' 'PasswordAuthentication no' 'PermitUserRC no' \
        'KbdInteractiveAuthentication no' 'DisableForwarding yes' >ssh/sshd-config
    echo "board $(cat ssh/host-key.pub)" >ssh/known-hosts
    printf '%s\n' 'HostName 127.0.0.1' "Port $port" "IdentityFile $PWD/ssh/user-key" 'IdentitiesOnly yes' 'BatchMode yes' \
        'IdentityAgent none' 'HostKeyAlias board' "UserKnownHostsFile $PWD/ssh/known-hosts" \
        'KexAlgorithms curve25519-sha256' 'Ciphers aes128-gcm@openssh.com' >ssh/config
    # ssh takes its configuration from the account's home, whatever HOME is.
    script bin/ssh "echo \"\$*\" >'$PWD/ssh/arguments'" "exec $(command -v ssh) -F '$PWD/ssh/config' \"\$@\""
    # It ends with this shell.
    setpriv --pdeathsig TERM /usr/sbin/sshd -D -f "$PWD/ssh/sshd-config" -E "$PWD/ssh/log" >/dev/null 2>&1 &
    wait_for grep -qs 'Server listening' ssh/log
    unset RSYNC_RSH XDG_RUNTIME_DIR
    export PATH=$PWD/bin:$PATH
}

# static_tree DIR: nvcc-cross as the tarball has it.
static_tree() {
    ok cmake --install "$BUILD_DIRECTORY" --prefix "$1" --component Unspecified
    install -D -t "$1/bin" "$BUILD_DIRECTORY/static/nvcc-cross"
    install -D -t "$1/libexec/nvcc-cross" "$BUILD_DIRECTORY/static/inspect"
}

# make_packages OPTION...: scripts/package. All tests share its builds, which it keeps up to date under a lock.
make_packages() {
    ok env NVCC_CROSS_TOOLCHAINS="$TOOLCHAINS" "$TESTS/../scripts/package" --work="$BUILD_DIRECTORY/package" --with="$X" "$@"
}

# aarch64_tree DIR: the same as static_tree for aarch64, built from the current sources through --cross-enter.
aarch64_tree() {
    make_packages --aarch64 --tree --output="$1"
}

# buildah, with a store of the test's own.
buildah_here() {
    # As the namespace's root, it keeps caches and locks in the system's folders.
    # shellcheck disable=SC2016 # for that shell
    with_binfmt sh -c 'mount -t tmpfs none /var/cache && mount -t tmpfs none /var/lib && exec "$@"' - \
        buildah --root "$WORK/containers" --runroot "$WORK/containers-run" --storage-driver vfs "$@"
}

# image_of NAME ARCHITECTURE DIR
image_of() {
    local container
    container=$(buildah_here from --arch "$2" scratch)
    ok buildah_here add -q "$container" "$3" /
    ok buildah_here commit -q --rm "$container" "$1"
}
