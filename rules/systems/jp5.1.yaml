system: jp5.1
extends: ubuntu20.04
description: JetPack 5.1
l4t: [35.2, 35.3, 35.4, 35.5, 35.6]
boards: [jetson-xavier, jetson-orin]
cuda: 11.4
cudnn: 8.6
tensorrt: 8.5
python: 3.8
python-release: 3.8.10
without: [nccl, nvml, nvjpeg, cufile]
repositories: [jetson, jetson-soc, jetson-pc]
packages: ["cuda-minimal-build-{cuda-dashed}", "cuda-driver-dev-{cuda-dashed}", nvidia-l4t-cuda]
marker-files: [/opt/nvidia/l4t-packages/.nv-l4t-disable-boot-fw-update-in-preinstall]
