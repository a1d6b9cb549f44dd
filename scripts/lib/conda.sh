# shellcheck shell=bash
# Environments from conda-forge.
# shellcheck disable=SC2154 # $toolchains is from common.sh and $scratch from pieces.sh

require_micromamba() {
    have micromamba || die "micromamba is not on PATH; it installs CUDA 12 and recent build tools from conda-forge" \
        "Debian 12 does not package it. With conda or mamba: conda install -c conda-forge micromamba" \
        "Otherwise follow \"Micromamba Installation\" in the Mamba manual: it is one file to put on PATH."
}

# conda_create DIR ARG...: the package cache is in $scratch, so the downloads do not outlive the run.
conda_create() {
    CONDA_PKGS_DIRS=$scratch/conda/pkgs micromamba create --yes --root-prefix "$scratch/conda" \
        --override-channels --channel conda-forge --prefix "$1" "${@:2}"
}

# conda_piece DIR PACKAGE...: packages embed their prefix, which must be the one they have after the rename.
conda_piece() {
    conda_create "$1" --relocate-prefix "$toolchains/${1##*/}" "${@:2}"
}

build_conda_12() {
    conda_piece "$1" cuda-nvcc=12 cuda-cudart-dev cuda-cudart-static
}

build_cuda_12_6() {
    conda_piece "$1" cuda-version=12.6 cuda-nvcc-impl cuda-driver-dev_linux-64
}

build_tools() {
    conda_piece "$1" cmake ccache sccache 'cuda-cuobjdump>=13' ruff mypy
}
