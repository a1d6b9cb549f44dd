name: dgx-spark
extends: aarch64-linux-gnu
description: DGX Spark
gpu: sm_121
cuda-min: 12.9
cuda-directories: [sbsa-linux]
mcpu: [gb10+aes+sha2, cortex-x925+aes+sha2, cortex-a78+crypto, cortex-a76+crypto]
