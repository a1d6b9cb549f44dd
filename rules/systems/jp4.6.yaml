system: jp4.6
extends: ubuntu18.04
description: JetPack 4.6
l4t: [32.6, 32.7]
boards: [jetson-nano, jetson-tx1, jetson-tx2, jetson-xavier]
cuda: 10.2
cudnn: 8.2
tensorrt: 8.2
python: 3.6
python-release: 3.6.9
without: [nccl, nvml, nvjpeg, cufile]
repositories: [jetson, jetson-soc, jetson-pc]
packages: ["cuda-minimal-build-{cuda-dashed}", "cuda-driver-dev-{cuda-dashed}", nvidia-l4t-cuda]
marker-files: [/opt/nvidia/l4t-packages/.nv-l4t-disable-boot-fw-update-in-preinstall]
