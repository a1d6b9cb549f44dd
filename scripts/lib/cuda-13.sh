# shellcheck shell=bash
# CUDA 13 from NVIDIA's PyPI wheels.
# shellcheck disable=SC2154 # $scratch is from pieces.sh

system_cuda_13=/usr/local/cuda-13.0

# Pinned, because the wheels do not pin each other and a newer nvvm writes PTX that this ptxas rejects.
compiler_wheels=(
    nvidia-cuda-nvcc==13.0.88 nvidia-cuda-crt==13.0.88 nvidia-nvvm==13.0.88 nvidia-cuda-cccl==13.0.85
    nvidia-cuda-runtime==13.0.96
)
library_wheels=(
    nvidia-cublas==13.1.0.3 nvidia-cufft==12.0.0.61 nvidia-curand==10.4.0.35 nvidia-cusparse==12.6.3.3
    nvidia-cusolver==12.0.4.66 nvidia-cuda-nvrtc==13.0.88 nvidia-nvjitlink==13.0.88 nvidia-cuda-culibos==13.0.85
    nvidia-cuda-profiler-api==13.0.85 nvidia-nvtx==13.0.85
)
wheels_13_2=(nvidia-{cuda-nvcc,cuda-crt,nvvm,cuda-cccl,cuda-runtime}'==13.2.*')
# From 13.3, CCCL has version numbers of its own.
wheels_13_5=(nvidia-{cuda-nvcc,cuda-crt,nvvm,cuda-runtime,cuda-tileiras,nvjitlink}'==13.5.*' 'nvidia-cuda-cccl==13.3.5.*')

# run_pip COMMAND ARG...: keeps no second copy of the wheels, and keeps them out of a small /tmp.
run_pip() {
    TMPDIR=$scratch PIP_ROOT_USER_ACTION=ignore python3 -m pip "$1" \
        --no-deps --only-binary=:all: --no-cache-dir --disable-pip-version-check "${@:2}"
}

build_wheels_13() {
    run_pip install --target "$1" "${compiler_wheels[@]}"
}

build_wheels_13_2() {
    run_pip install --target "$1" "${wheels_13_2[@]}"
}

build_wheels_13_2_aarch64() {
    run_pip install --target "$1" --platform={manylinux2014,manylinux_2_28}_aarch64 "${wheels_13_2[@]}"
}

build_wheels_13_5() {
    run_pip install --target "$1" "${wheels_13_5[@]}"
}

build_runtime_13_5_aarch64() {
    run_pip install --target "$1" --platform={manylinux2014,manylinux_2_28}_aarch64 'nvidia-cuda-runtime==13.5.*'
}

# The tests need a toolkit that has the math libraries and no cross packages.
system_cuda_13_fits() {
    local targets=("$system_cuda_13"/targets/*)
    [[ ${targets[*]##*/} == x86_64-linux && -e $system_cuda_13/lib64/libcublas.so ]] &&
        [[ $(cuda_release "$system_cuda_13") == 13.0 ]]
}

link_system_cuda_13() {
    ln -s "$system_cuda_13" "$1"
}

# The wheels, rearranged as NVIDIA's installer lays a toolkit out.
build_cuda_13() {
    local dir=$1 target=$1/targets/x86_64-linux library
    run_pip install --target "$scratch/wheels" "${compiler_wheels[@]}" "${library_wheels[@]}"
    mv "$scratch/wheels/nvidia/cu13" "$dir"

    mkdir -p "$target"
    mv "$dir"/{include,lib} "$target"
    ln -s targets/x86_64-linux/include "$dir/include"
    ln -s targets/x86_64-linux/lib "$dir/lib64"
    # A wheel cannot hold symlinks, so the names that -l looks for are missing.
    for library in "$target"/lib/*.so.*; do
        ln -sf "${library##*/}" "${library%.so.*}.so"
    done
    # nvlink loads libnvvm.so from here for -dlto.
    mkdir -p "$dir/nvvm/lib64"
    ln -sf ../../lib64/libnvvm.so "$dir/nvvm/lib64/libnvvm.so"

    # No wheel has the driver's stub.
    conda_piece "$scratch/driver" cuda-driver-dev_linux-64=13.0
    install -D -m 644 -t "$target/lib/stubs" "$scratch/driver/targets/x86_64-linux/lib/stubs/libcuda.so"
}
