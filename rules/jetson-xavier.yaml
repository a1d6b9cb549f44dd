name: jetson-xavier
extends: aarch64-linux-gnu
description: Jetson AGX Xavier and Xavier NX
gpu: sm_72
cuda-min: 10.2
cuda-max: 12.2
cuda-directories: [aarch64-linux]
glibc: 2.31
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA JetPack)
mcpu: [carmel+crypto]
device-tree: ["nvidia,tegra194"]
missing-cpu-features: [dotprod, sve, bf16, i8mm]
soc: t194
