name: arm-linux-gnueabihf
description: 32-bit ARM Linux, hard float
triple: arm-linux-gnueabihf
other-triples: [arm-none-linux-gnueabihf]
cuda-directories: [armv7-linux-gnueabihf]
shims: [glibc-c23-math, arm-neon, nvcc-dialect]
cuda-source: NVIDIA's cuda-cross-armhf packages, which end with CUDA 7.5
