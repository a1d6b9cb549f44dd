name: drive-thor
extends: aarch64-linux-gnu
description: DRIVE AGX Thor
gpu: sm_110
cuda-min: 12.8
cuda-directories: [aarch64-linux]
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA DRIVE OS)
mcpu: [neoverse-v3ae+aes+sha2, neoverse-v2+crypto, neoverse-n1+crypto]
device-tree: ["nvidia,p3960*"]
