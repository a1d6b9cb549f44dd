name: drive-thor
extends: aarch64-linux-gnu
description: DRIVE AGX Thor
gpu: sm_101
cuda-min: 12.8
cuda-max: 12.9
cuda-directories: [aarch64-linux]
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA DRIVE OS)
mcpu: [neoverse-v3ae, neoverse-v2, neoverse-n1]
device-tree: ["nvidia,p3960*"]
