# shellcheck shell=bash
# The current releases of the build tools that --cross-exec is tried with.
# shellcheck disable=SC2154 # $toolchains is from common.sh and $scratch from pieces.sh

# python_piece DIR PACKAGE...
python_piece() {
    /usr/bin/python3 -m venv "$1"
    TMPDIR=$scratch "$1/bin/python" -m pip install --upgrade --prefer-binary --no-cache-dir "${@:2}"
    # Scripts name their interpreter, which is about to move.
    grep -lI "^#!$1/" "$1"/bin/* | xargs -d '\n' sed -i "1s|$1|$toolchains/${1##*/}|"
}

build_python_builders() {
    python_piece "$1" pip setuptools build meson meson-python ninja scikit-build-core pybind11 nanobind
}

build_package_managers() {
    python_piece "$1" uv conan
}

build_rust() {
    # The solver would pair the newest compiler with an old library.
    conda_piece "$1" rust{,-std-aarch64-unknown-linux-gnu}=1.94
}

# A folder that Cargo takes in place of its registry.
build_crates() {
    debian_download "$scratch/crate-debs" trixie main amd64 librust-{cc,shlex,jobserver,libc}-dev
    debian_unpack "$scratch/crate-files" "$scratch"/crate-debs/*.deb
    mv "$scratch/crate-files/usr/share/cargo/registry" "$1"
}

build_python_sysroot() {
    build_merged_sysroot "$1" bookworm arm64 libstdc++6 libgcc-s1 lib{gcc,stdc++}-12-dev zlib1g libexpat1 \
        python3.11-minimal libpython3.11{,-minimal,-stdlib,-dev}
}

# Pure Python and no venv, so that the Python of a sysroot can use it too.
build_wheel_builder() {
    TMPDIR=$scratch python3 -m pip install --no-cache-dir --no-compile --target "$1" build scikit-build-core
}
