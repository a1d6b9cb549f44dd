name: jetson-tk1
extends: arm-linux-gnueabihf
description: Jetson TK1
gpu: sm_32
cuda-min: 6.0
cuda-max: 6.5
glibc: 2.19
mcpu: [cortex-a15]
device-tree: ["nvidia,tegra124"]
