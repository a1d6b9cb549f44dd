name: jetson-tx1
extends: aarch64-linux-gnu
description: Jetson TX1
gpu: sm_53
cuda-min: 7.0
cuda-max: 10.2
cuda-directories: [aarch64-linux]
glibc: 2.27
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA JetPack)
mcpu: [cortex-a57+crypto]
device-tree: ["nvidia,tegra210"]
missing-cpu-features: [lse, rcpc, fp16, dotprod, sve, bf16, i8mm]
soc: t210
