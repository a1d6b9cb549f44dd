name: gh200
extends: aarch64-linux-gnu
description: GH200 Grace Hopper
gpu: sm_90
cuda-min: 11.8
cuda-directories: [sbsa-linux]
mcpu: [neoverse-v2+crypto, neoverse-n1+crypto]
page-sizes: [4096, 65536]
