name: jetson-thor
extends: aarch64-linux-gnu
description: Jetson AGX Thor
gpu: sm_110
cuda-min: 13.0
cuda-directories: [sbsa-linux]
glibc: 2.39
cuda-source: apt install cuda-cross-sbsa-X-Y (NVIDIA), or NVIDIA's nvidia-cuda-runtime wheel for aarch64
mcpu: [neoverse-v3ae+aes+sha2, neoverse-v2+crypto, neoverse-n1+crypto]
device-tree: ["nvidia,tegra264"]
