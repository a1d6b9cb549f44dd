name: x86_64-linux-gnu
description: 64-bit x86 Linux
triple: x86_64-linux-gnu
cuda-directories: [x86_64-linux]
shims: [glibc-c23-math, gcc-float16, gcc-x86-builtins, libcxx-x86, nvcc-dialect]
compiler-source: apt install g++-x86-64-linux-gnu
cuda-source: apt install cuda-libraries-dev-X-Y (NVIDIA) or nvidia-cuda-dev:amd64 (Debian)
