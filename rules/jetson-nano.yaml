name: jetson-nano
extends: aarch64-linux-gnu
description: Jetson Nano
gpu: sm_53
cuda-min: 10.0
cuda-max: 10.2
cuda-directories: [aarch64-linux]
glibc: 2.27
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA JetPack)
mcpu: [cortex-a57+crypto]
device-tree: ["nvidia,jetson-nano", "nvidia,p3450*"]
missing-cpu-features: [lse, rcpc, fp16, dotprod, sve, bf16, i8mm]
soc: t210
