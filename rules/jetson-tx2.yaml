name: jetson-tx2
extends: aarch64-linux-gnu
description: Jetson TX2
gpu: sm_62
cuda-min: 8.0
cuda-max: 10.2
cuda-directories: [aarch64-linux]
glibc: 2.27
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA JetPack)
mcpu: [cortex-a57+crypto]
device-tree: ["nvidia,tegra186"]
missing-cpu-features: [lse, rcpc, fp16, dotprod, sve, bf16, i8mm]
soc: t186
