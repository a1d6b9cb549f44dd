name: native
description: This machine
triple: native
shims: [glibc-c23-math, glibc-vector-math, gcc-float16, gcc-x86-builtins, arm-neon, libc-math, libcxx-x86,
        nvcc-dialect]
compiler-source: apt install g++
cuda-source: apt install cuda-libraries-dev-X-Y (NVIDIA) or nvidia-cuda-dev (Debian)
