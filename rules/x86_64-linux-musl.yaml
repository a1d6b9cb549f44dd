name: x86_64-linux-musl
description: 64-bit x86 Linux with musl; objects only
triple: x86_64-linux-musl
other-triples: [x86_64-alpine-linux-musl, x86_64-unknown-linux-musl]
cuda-directories: [x86_64-linux]
shims: [libc-math, gcc-float16, gcc-x86-builtins, libcxx-x86, nvcc-dialect]
compiler-source: a musl toolchain that has x86_64-linux-musl-g++, or clang with --cross-sysroot
cuda-source: apt install cuda-libraries-dev-X-Y (NVIDIA) or nvidia-cuda-dev (Debian)
