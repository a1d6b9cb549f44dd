name: igx-thor
extends: aarch64-linux-gnu
description: IGX Thor, on its integrated GPU
gpu: sm_110
cuda-min: 13.0
cuda-directories: [sbsa-linux]
mcpu: [neoverse-v3ae+aes+sha2, neoverse-v2+crypto, neoverse-n1+crypto]
