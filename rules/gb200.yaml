name: gb200
extends: aarch64-linux-gnu
description: GB200 Grace Blackwell
gpu: sm_100
cuda-min: 12.8
cuda-directories: [sbsa-linux]
mcpu: [neoverse-v2+crypto, neoverse-n1+crypto]
page-sizes: [4096, 65536]
