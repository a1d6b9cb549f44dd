# shellcheck shell=bash disable=SC2016 # the backticks are Markdown's, and the dollars are for the pages' commands
# The commands of the README and of the walk-through, read from the pages and run in order. What differs for a user:
# - Ubuntu's and NVIDIA's apt repositories cannot be reached. So where a page makes JetPack's sysroot, the target is `bot`: an Orin
#   with Debian 12's packages, whose sysroot is there already, and CUDA 13.0 with the SBSA runtime.
# - me@robot is the stand-in board of on_board.sh, which has no GPU.
# - `sudo apt-get install` is only simulated, and `sudo apt-get update` is left out.
# shellcheck source=tests/toolchains/on_board.sh
source "$TESTS/toolchains/on_board.sh"

commands_of() {
    sed -n '/^```sh$/,/^```$/p' "$TESTS/../$1" | grep -v '^```' | sed "
        s/me@robot/robot/
        /--cross-packages=cmake/i orin='nvcc-cross --cross-target=bot --cross-cuda=$C13'"
}

# Leaves the test in an empty folder, which the board cannot see.
set_scene() {
    shared_fetch --cross-target=jetson-thor@jp7.0 --cross-fetch=runtime
    serve_board
    with_sysroot bot
    mkdir ../user
    script ../bin/sudo 'test "$1" = apt-get || exit' 'test "$2" = update || exec "$@" --simulate'
}

follow() {
    ok env -u CUDA_HOME NVCC_CROSS_TOOLCHAINS="$TOOLCHAINS" HOME="$TOP/user" bash -ex "$1"
    # The device tree's model ends in a null byte.
    tr -d '\0' <out >../transcript
}

test_commands() {
    shared_fetch --cross-target=jetson-orin@jp6.2 --cross-fetch=toolkit,libc
    shared_fetch --cross-target=jetson-thor@jp7.2 --cross-fetch=toolkit,cublas
    set_scene
    tar -C "$TESTS/.." -c --exclude=./build --exclude=./dist --exclude='./.*' . | tar -x
    make_packages --output=.
    /usr/bin/python3 -m venv ../venv
    commands_of README.md >../commands
    PATH=$TOP/venv/bin:$PATH follow ../commands
    has ../transcript 'program; sm_87' 'program; sm_110' 'saxpy: no GPU to run on' 'linked a program for aarch64' '100% tests passed'
    same "$(../venv/bin/nvcc-cross --cross-version)" "$(../user/.local/bin/nvcc-cross --cross-version)"
    has <(on_the_board find .cache) build/orin/squares
    local program
    for program in build/quickstart/saxpy-orin examples/make/squares build/orin/squares; do
        same "$(cpu "$program") $(gpus "$program")" 'AArch64 sm_87'
    done
    for program in build/quickstart/saxpy saxpy; do
        same "$(cpu "$program") $(gpus "$program")" 'AArch64 sm_110'
    done
}

test_walk_through() {
    set_scene
    cp -r "$TESTS/../examples" .
    # The board answers as a Jetson does.
    echo '{system: debian12, l4t: [36.4]}' >../l4t.yaml
    sed -i "s|--cross-enter|--cross-rules='$TOP/l4t.yaml' &|" ../serve
    # The packages are built where the other tests build them. With no GPU on the board, its doctor must fail.
    commands_of docs/walk-through.md | sed "
        s|^scripts/package|'$TESTS/../&' --work='$BUILD_DIRECTORY/package' --output=dist|
        s|.*--cross-on=.* --cross-doctor|if & >'$TOP/report' 2>\&1; then exit 1; fi|" >../commands
    follow ../commands
    has ../transcript 'Jetson AGX Orin' 'R36 (release), REVISION: 4' 'the sysroot can be entered' $'\naarch64\n' 'program; sm_87'
    lacks ../transcript MISSING 'runs emulated'
    has ../report 'its model' 'MISSING trial run' 'driver version is insufficient'
    same "$(grep -c '100% tests passed' ../transcript) $(grep -c 'squares: no GPU to run on' ../transcript)" '2 4'
    has <(on_the_board find .cache) build/squares
    on_the_board cmp squares - <examples/cmake/build/squares
    absent "$ROOT"
}
