# shellcheck shell=bash
# The projects of examples/, built by the commands of its README.

# enter_examples [OPTION]: copies them, and puts on PATH an nvcc-cross with that option, or else the real runtime.
enter_examples() {
    script bin/nvcc-cross "exec '$X' ${1:---cross-cuda-libs=$ARM13} \"\$@\""
    PATH=$PWD/bin:$PATH
    cp -r "$TESTS/../examples" .
    cd examples || return
    rm -rf build
    make -sC make clean
}

# follow_readme PATTERN: runs the README's commands that match.
follow_readme() {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    ok bash -e <(sed -n '/^```sh$/,/^```$/p' README.md | grep -E -- "$1")
}

runs_on_thor() {
    same "$(cpu "$1") $(gpus "$1")" "AArch64 sm_110"
    ok qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$ARM13/nvidia/cu13/lib" "$1"
    has out 'no GPU to run on (cudaError'
}

test_command_line() {
    enter_examples
    follow_readme saxpy
    runs_on_thor saxpy
}

test_make() {
    enter_examples
    follow_readme 'exec make'
    runs_on_thor make/squares
}

test_findcuda() {
    enter_examples
    follow_readme build/findcuda
    runs_on_thor build/findcuda/squares
}

test_cmake() {
    enter_examples
    follow_readme build/cmake
    runs_on_thor build/cmake/squares
    ok ctest --test-dir build/cmake --no-tests=error
    DESTDIR=$PWD/staged ok cmake --install build/cmake
    runs_on_thor staged/usr/local/bin/squares
}

test_meson() {
    enter_examples
    follow_readme build/meson
    runs_on_thor build/meson/squares
    ok meson test -C build/meson
}

# In an isolated environment, whose packages must be this machine's. The sysroot has this machine's Python version.
test_wheel() {
    local root=$TOOLCHAINS/sysroot-arm64-python
    enter_examples "--cross-cuda-libs=$ARM13 --cross-sysroot=$root"
    PATH=$PATH:$TOOLCHAINS/python-builders/bin
    script ../bin/pip "exec '$TOOLCHAINS/python-builders/bin/pip' \"\$@\""
    follow_readme build/wheel
    unzip -q build/wheel/squares-1.0-cp311-cp311-linux_aarch64.whl -d site
    same "$(gpus site/squares.cpython-311-aarch64-linux-gnu.so)" sm_110
    try env PYTHONPATH=site qemu-aarch64 -L "$root" "$root/usr/bin/python3.11" -c 'import squares; squares.sum_squares(3)'
    has out 'RuntimeError: cudaError'
}

# With only an import library, although cc-rs links the static runtime. Its build script runs here.
test_crate() {
    enter_examples --cross-cuda="$C13"
    export PATH=$TOOLCHAINS/rust/bin:$PATH CARGO_HOME=$WORK/cargo
    mkdir "$CARGO_HOME"
    printf '%s\n' '[source.crates-io]' 'replace-with = "debian"' '[source.debian]' "directory = '$TOOLCHAINS/crates'" \
        >"$CARGO_HOME/config.toml"
    follow_readme build/crate
    runs_on_thor build/crate/aarch64-unknown-linux-gnu/debug/squares
}
