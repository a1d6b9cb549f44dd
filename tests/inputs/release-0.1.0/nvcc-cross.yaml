# Written by nvcc-cross --cross-toolkit. To change it, run the command again.
format: 1
command: "nvcc-cross --cross-target=my-orin --cross-cuda=@CUDA@ --cross-rules=/work/rule.yaml --cross-toolkit=/work/tk"
nvcc: "@CUDA@/bin/nvcc"
nvcc-stamp: @STAMP@
backend: "nvcc"
compiler: "/usr/bin/aarch64-linux-gnu-g++"
---
name: "my-orin"
triple: "aarch64-linux-gnu"
other-triples: ["aarch64-none-linux-gnu", "aarch64-unknown-linux-gnu", "aarch64-buildroot-linux-gnu"]
gpu: sm_87
cuda-min: 11.4
cuda-max: 13.2
cuda-directories: ["aarch64-linux"]
sbsa-from: 13.2
glibc: 2.35
shims: ["glibc-c23-math", "glibc-vector-math", "arm-neon", "nvcc-dialect"]
host-flags: ["-DMINE"]
cuda-source: "apt install cuda-cross-aarch64-X-Y (NVIDIA JetPack)"
