# The first recipe of a name that suits the target is used. docs/rules.md has the keys.
- recipe: toolkit
  cuda-min: 12.0
  cuda-max: 13.3
  default-cuda: 13.0
  conda: ["cuda-version {cuda}.*", "cuda-nvcc-impl {nvcc}", "cuda-driver-dev_{conda-platform}"]
- recipe: toolkit
  cuda-min: 13.4
  wheels: ["cuda-toolkit[nvcc,cudart,cccl,crt,nvvm]=={cuda}.*"]
  path: nvidia/cu{cuda-major}
- recipe: toolkit
  runs-on: x86_64
  from: jetson-pc
  debs: &compiler ["cuda-nvcc-{cuda-dashed}", "cuda-cudart-dev-{cuda-dashed}", "cuda-cuobjdump-{cuda-dashed}"]
  path: usr/local/cuda-{cuda}
  otherwise: &by-hand install NVIDIA's CUDA Toolkit {cuda} for this machine, with SDK Manager or its own installer, and run
    this again with --cross-cuda=DIR
- recipe: toolkit
  runs-on: aarch64
  from: jetson
  debs: *compiler
  path: usr/local/cuda-{cuda}
  otherwise: *by-hand
- recipe: toolkit
  otherwise: *by-hand

- recipe: compiler
  cpu: aarch64
  conda: ["gxx_impl_linux-aarch64 <={gcc}.99", "sysroot_linux-aarch64 <={glibc}"]
  path: bin/aarch64-conda-linux-gnu-g++
  otherwise: install gcc {gcc} or older, as with apt install g++-{gcc}-aarch64-linux-gnu, and run this again
- recipe: compiler
  cpu: x86_64
  conda: ["gxx_impl_linux-64 <={gcc}.99", "sysroot_linux-64 <={glibc}"]
  path: bin/x86_64-conda-linux-gnu-g++
  otherwise: install gcc {gcc} or older, as with apt install g++-{gcc}, and run this again

- recipe: libc
  cpu: aarch64
  conda: ["sysroot_linux-aarch64 <={glibc}"]
  path: aarch64-conda-linux-gnu/sysroot
  otherwise: name a copy of the target's root file system with --cross-sysroot
- recipe: libc
  cpu: x86_64
  conda: ["sysroot_linux-64 <={glibc}"]
  path: x86_64-conda-linux-gnu/sysroot
  otherwise: name a copy of the target's root file system with --cross-sysroot

# These are SBSA builds, whose static runtime must not go into a program for a Tegra build of CUDA.
- recipe: runtime
  cuda-directory: sbsa-linux
  cuda-min: 13.0
  wheels: ["nvidia-cuda-runtime=={cuda}.*"]
  platforms: [manylinux2014_aarch64, manylinux_2_28_aarch64]
  take: named
  path: nvidia/cu{cuda-major}/lib
- recipe: runtime
  cuda-directory: sbsa-linux
  cuda-min: 12.3
  wheels: ["nvidia-cuda-runtime-cu12=={cuda}.*"]
  platforms: [manylinux2014_aarch64]
  take: named
  path: nvidia/cuda_runtime/lib
# Tegra's own.
- recipe: runtime
  from: jetson
  debs: ["cuda-cudart-dev-{cuda-dashed}"]
  platforms: [arm64]
  path: usr/local/cuda-{cuda}/targets/aarch64-linux/lib
