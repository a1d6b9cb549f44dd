# shellcheck shell=bash disable=SC2016 # dollars are for the shell inside
# The aarch64 build of nvcc-cross, under qemu. The ARM machine is a stand-in: Debian's arm64 system with NVIDIA's
# nvcc for ARM servers. qemu cannot make namespaces, so only a container is entered.

arm_machine() {
    with_sysroot "$1"
    aarch64_tree "$PWD/tree"
    link_copy "$C132ARM" cuda
}

# on_arm ARGUMENT...: nvcc-cross there.
on_arm() {
    small --cross-enter env -u CUDA_HOME -u CUDA_PATH XDG_DATA_HOME="$PWD/arm-data" tree/bin/nvcc-cross --cross-cuda="$PWD/cuda" "$@"
}

test_a_jetson_is_another_machine() {
    arm_machine small
    ok on_arm --cross-target=jetson-thor@jp7.0 --cross-check tree/bin/nvcc-cross
    ok on_arm --cross-target=jetson-orin@jp7.2 -arch=native hello.cu -o app
    same "$(cpu app) $(gpus app)" 'AArch64 sm_87'
    ok "$X" --cross-target=jetson-orin@jp7.2 --cross-check app
    try on_arm --cross-target=jetson-orin@jp6.2 --cross-check app
    refused 'cannot work on jetson-orin with JetPack 6.2'

    echo 'int puts(const char *); int main(int c, char **v) { puts(v[1]); return 3; }' >say.c
    ok on_arm --cross-target=jetson-orin@jp7.2 --cross-exec sh -c '$CC say.c -o say; cat "$CMAKE_TOOLCHAIN_FILE"'
    has out CMAKE_SYSTEM_NAME
    # That system has no qemu.
    try on_arm --cross-target=jetson-orin@jp7.2 --cross-run ./say 'a b'
    exited 3
    has out 'a b'
    try on_arm --cross-target=jetson-orin@debian12 --cross-sysroot="$TOOLCHAINS/sysroots/nvcc-cross/sysroots/bot@debian12/current/root" --cross-run ./say 'c d'
    exited 3
    has out 'c d'
}

test_the_board_itself_builds_natively() {
    arm_machine small
    echo '# R39 (release), REVISION: 2.0, GCID: 0, BOARD: generic, EABI: aarch64' >"$ROOT/etc/nv_tegra_release"
    ok on_arm --cross-target=jetson-orin@jp7.2 --cross-exec sh -c 'cat "$CMAKE_TOOLCHAIN_FILE"'
    lacks out CMAKE_SYSTEM_NAME
}

# An x86-64 board for this x86-64 machine is a stand-in for a Jetson's sysroot on an ARM server.
test_a_sysroot_of_the_machines_own_cpu() {
    printf 'name: own\nextends: x86_64-linux-gnu@debian12\ngpu: sm_87\n' >own.yaml
    local own=(--cross-rules=own.yaml --cross-target=own --cross-cuda="$C126")
    ok as_user "$X" "${own[@]}" --cross-fetch --cross-packages
    try "$X" "${own[@]}" --cross-enter true
    refused 'needs the static build'

    static_tree "$PWD/tree"
    own=(tree/bin/nvcc-cross "${own[@]}")
    ok as_user "${own[@]}" --cross-enter sh -c 'set -e; test ! -e /usr/include/yaml.h; nvcc -arch=native hello.cu -o app; ./app'
    has out ran
    same "$(gpus app)" sm_87
    ok "${own[@]}" --cross-doctor
    has out 'the sysroot can be entered'
    lacks out emulated
    try "${own[@]}" --cross-on=nobody@localhost --cross-enter true
    refused "has the board's CPU" --cross-run

    # This machine's environments stay outside, and what was built for the board comes in.
    mkdir -p conda/{bin,lib,conda-meta} venv/bin pyenv/shims built/bin
    cp /bin/true venv/bin/python3
    cp app built/bin
    PATH=$PWD/conda/bin:$PWD/venv/bin:$PWD/pyenv/shims:$PWD/built/bin:$PATH LD_LIBRARY_PATH=$PWD/conda/lib \
        CONDA_PREFIX=$PWD/conda CC=$PWD/conda/bin/cc CXX=x86_64-linux-gnu-g++ ok "${own[@]}" --cross-enter env
    lacks out "$PWD/"{conda,venv,pyenv}
    has out "$PWD/built/bin" CXX=x86_64-linux-gnu-g++

    # With a toolkit of its own, as a JetPack has, which is as it was afterwards.
    ROOT=$XDG_DATA_HOME/nvcc-cross/sysroots/own@debian12/current/root
    link_copy "$C132" "$ROOT/usr/local/cuda"
    ok as_user "${own[@]}" --cross-enter sh -c '/usr/local/cuda/bin/nvcc --version && nvcc -arch=sm_90 -c hello.cu'
    has out 'release 13.2'
    same "$(gpus hello.o)" sm_87
    cmp "$ROOT/usr/local/cuda/bin/nvcc" "$C132/bin/nvcc"
}

test_the_same_dockerfile() {
    arm_machine small
    rm -r "$ROOT"/var/lib/apt/lists/*_*
    link_copy cuda "$ROOT/usr/local/cuda"
    image_of board arm64 "$ROOT"
    image_of nvcc-cross arm64 tree
    cp -r "$TESTS/../examples" .
    ok buildah_here bud --isolation chroot --pull-never --build-arg BASE=localhost/board --build-arg BUILDPLATFORM=linux/arm64 \
        --build-arg TARGET=jetson-orin@debian12 -f examples/docker/Dockerfile -t built examples
    local image
    image=$(buildah_here mount "$(buildah_here from --pull-never --arch arm64 built)")
    same "$(cpu "$image/src/make/squares") $(gpus "$image/src/make/squares")" 'AArch64 sm_87'
    same "$(find "$image" -name '*nvcc-cross*' ! -empty ! -path '*/etc/apt/*')" ''
}
