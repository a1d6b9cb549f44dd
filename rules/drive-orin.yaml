name: drive-orin
extends: aarch64-linux-gnu
description: DRIVE AGX Orin
gpu: sm_87
cuda-min: 11.4
cuda-directories: [aarch64-linux]
cuda-source: apt install cuda-cross-aarch64-X-Y (NVIDIA DRIVE OS)
mcpu: [cortex-a78ae+crypto, cortex-a78+crypto, cortex-a76+crypto, cortex-a75+crypto]
device-tree: ["nvidia,p3710*", "nvidia,p3663*"]
missing-cpu-features: [sve, bf16, i8mm]
