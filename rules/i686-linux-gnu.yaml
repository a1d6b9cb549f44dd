name: i686-linux-gnu
description: 32-bit x86 Linux
triple: i686-linux-gnu
cuda-directories: [i386-linux]
shims: [glibc-c23-math, gcc-float16, gcc-x86-builtins, nvcc-dialect]
cuda-source: a CUDA toolkit old enough to ship 32-bit x86 libraries
