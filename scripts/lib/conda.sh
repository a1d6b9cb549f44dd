# shellcheck shell=bash
# Environments from conda-forge that are no target's, made with the client of --cross-fetch.
# shellcheck disable=SC2154 # $toolchains is from common.sh, $store from fetch.sh and $scratch from pieces.sh

# conda_piece DIR PACKAGE...: packages embed their prefix, which must be the one they have after the rename.
conda_piece() {
    PYTHONPATH=driver/store/fetch python3 -B scripts/lib/conda_create.py "$store" "$scratch" "$1" "$toolchains/${1##*/}" "${@:2}"
}

build_conda_12() {
    conda_piece "$1" cuda-nvcc=12 cuda-cudart-dev cuda-cudart-static
}

build_gcc_12_4() {
    conda_piece "$1" gxx_impl_linux-64=12.4
}

# The compiler alone. The package clangxx would bring a libstdc++ that is too new for it.
build_clang_17() {
    conda_piece "$1" clang-17
    ln -s clang-17 "$1/bin/clang++-17"
}

build_tools() {
    conda_piece "$1" cmake ccache sccache 'cuda-cuobjdump>=13' ruff mypy
}

link_conda_client() {
    ln -s "$(PYTHONPATH=driver/store/fetch python3 -B scripts/lib/conda_create.py "$store" "$scratch" | tail -n 1)" "$1"
}
