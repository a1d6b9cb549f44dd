# shellcheck shell=bash
# The pieces of the toolchain directory, and how one gets there whole or not at all.
# shellcheck disable=SC2154 # $toolchains is from common.sh

source scripts/lib/builders.sh
source scripts/lib/conda.sh
source scripts/lib/cuda-11.sh
source scripts/lib/cuda-13.sh
source scripts/lib/debian.sh
source scripts/lib/fetch.sh
source scripts/lib/sysroots.sh

# On the same file system as the pieces, so that renames are atomic and hard links work.
scratch=$toolchains/.scratch

all_pieces=()
declare -A piece_builder piece_summary

# piece NAME "BUILDER [ARG...]" SUMMARY: `BUILDER DIR ARG...` creates DIR, and may use the pieces before it.
piece() {
    all_pieces+=("$1")
    piece_builder[$1]=$2
    piece_summary[$1]=$3
}

piece cuda-11.8 build_cuda_11 "CUDA 11.8 for x86-64, arm64 and ppc64el (Debian non-free, 2.2 GB to download)"
piece cuda-11.8-host build_cuda_11_host "the same without the cross libraries"
piece debian-11.8 build_debian_11 "the same in Debian's layout"
if system_cuda_13_fits; then
    piece cuda-13.0 link_system_cuda_13 "a link to $system_cuda_13"
else
    piece cuda-13.0 build_cuda_13 "CUDA 13.0 with its math libraries (NVIDIA's wheels, 1.3 GB to download)"
fi
piece wheels-13.0 build_wheels_13 "the CUDA 13.0 compiler (NVIDIA's wheels, 100 MB to download)"
piece runtime-13.0-aarch64 "fetch_runtime jp7.0 cuda-13.0" "the CUDA 13.0 runtime for aarch64 (NVIDIA's wheel, 2 MB)"
piece cuda-12.6 fetch_cuda_12_6 "the CUDA 12.6 compiler, as on JetPack 6 (conda-forge, 130 MB with its libc and client)"
piece wheels-13.2 build_wheels_13_2 "the CUDA 13.2 compiler, as on JetPack 7.2 (NVIDIA's wheels, 110 MB to download)"
piece runtime-13.2-aarch64 "fetch_runtime jp7.2 wheels-13.2" "its runtime for aarch64 (NVIDIA's wheel, 2 MB)"
piece wheels-13.5 build_wheels_13_5 "the CUDA 13.5 compiler, with Tile's (NVIDIA's wheels, 220 MB to download)"
piece runtime-13.5-aarch64 build_runtime_13_5_aarch64 "its runtime for aarch64 (NVIDIA's wheel, 2 MB)"
piece sysroot-arm64-glibc2.31 build_bullseye_sysroot "glibc and libstdc++ of Debian 11"
piece sysroot-amd64-glibc2.41 "build_merged_sysroot trixie amd64" "glibc of Debian 13"
piece sysroot-arm64-glibc2.41 "build_merged_sysroot trixie arm64" "glibc of Debian 13"
piece root-arm64-debian12 "build_merged_sysroot bookworm arm64 libstdc++6 libgcc-s1" "glibc and libstdc++ of Debian 12"
piece root-arm64-debian13 "build_merged_sysroot trixie arm64 libstdc++6 libgcc-s1" "glibc and libstdc++ of Debian 13"
piece sysroot-amd64-headers2.43 build_headers_2_43_sysroot "glibc 2.43's headers (Zig's wheel, 100 MB) with Debian 13's libraries"
piece sysroot-arm64-musl build_musl_sysroot "musl of Debian 12"
piece qemu-static build_static_qemu "qemu for --cross-enter, without the handlers that its package would register"
piece sysroots build_sysroots "two whole systems of Debian 12 for arm64, with their twins (450 MB to download)"
piece packaging-root build_packaging_root "Debian 12 for arm64, in which the aarch64 packages are built"
piece wheel-builder build_wheel_builder "build and scikit-build-core, for any Python 3.11 or later (PyPI)"
piece wheels-13.2-aarch64 build_wheels_13_2_aarch64 "the CUDA 13.2 compiler for aarch64 (NVIDIA's wheels, 110 MB to download)"
piece tools build_tools "recent cmake, ccache, sccache, cuobjdump, ruff and mypy (conda-forge)"
piece sysroot-arm64-python build_python_sysroot "glibc, libstdc++ and Python 3.11 of Debian 12"
piece python-builders build_python_builders "current pip, build, Meson, scikit-build-core, pybind11 and nanobind (PyPI)"
piece package-managers build_package_managers "current uv and Conan (PyPI)"
piece rust build_rust "Cargo, with Rust's library for aarch64 (conda-forge, 350 MB to download)"
piece crates build_crates "the cc crate (Debian 13)"
piece client link_conda_client "py-rattler, whose types the linter needs"
piece gcc-12.4 build_gcc_12_4 "gcc 12.4, which has built-in functions that CUDA 12.6 lacks (conda-forge)"
piece clang-17 build_clang_17 "clang 17, the oldest for CUDA 12, which Debian 12 lacks (conda-forge)"
piece conda-12 build_conda_12 "CUDA 12 in conda's layout, with its own gcc (conda-forge)"

install_piece() {
    local name=$1 builder
    say "Installing $name"
    read -ra builder <<<"${piece_builder[$name]}"
    "${builder[0]}" "$scratch/$name" "${builder[@]:1}"
    # All that can be in the way is a link to a toolkit that has since been removed.
    rm -f "$toolchains/$name"
    mv -T "$scratch/$name" "$toolchains/$name"
}

# install_pieces NAME...: those that are missing. A subshell, so that the lock and the trap end with it.
install_pieces() (
    local name missing=()
    for name; do
        [[ -e $toolchains/$name ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0

    [[ $(uname -m) == x86_64 || ${missing[*]} == wheel-builder ]] ||
        die "the toolchains run on x86-64 only, and this machine is $(uname -m)"
    say "To be installed in $toolchains (any CUDA comes under NVIDIA's licence):"
    for name in "${missing[@]}"; do
        printf '    %-24s %s\n' "$name" "${piece_summary[$name]}"
    done

    mkdir -p "$toolchains"
    exec 9>"$toolchains/.lock"
    flock --nonblock 9 || { say "Waiting for another run that is installing there" && flock 9; }
    trap 'rm -rf "$scratch"' EXIT
    rm -rf "$scratch"
    mkdir "$scratch"
    for name in "${missing[@]}"; do
        [[ -e $toolchains/$name ]] || install_piece "$name"
    done
)
