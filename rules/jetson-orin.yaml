name: jetson-orin
extends: aarch64-linux-gnu
description: Jetson AGX Orin, Orin NX and Orin Nano
gpu: sm_87
cuda-min: 11.4
cuda-directories: [aarch64-linux]
sbsa-from: 13.0
glibc: 2.39
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA JetPack)
mcpu: [cortex-a78ae+crypto, cortex-a78+crypto, cortex-a76+crypto, cortex-a75+crypto]
device-tree: ["nvidia,tegra234"]
missing-cpu-features: [sve, bf16, i8mm]
soc: t234
