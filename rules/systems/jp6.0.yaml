system: jp6.0
extends: ubuntu22.04
description: JetPack 6.0
l4t: [36.2, 36.3]
boards: [jetson-orin]
cuda: 12.2
cudnn: 8.9
tensorrt: 8.6
python: 3.10
python-release: 3.10.12
without: [nccl]
repositories: [jetson, jetson-soc, jetson-pc]
packages: ["cuda-minimal-build-{cuda-dashed}", "cuda-driver-dev-{cuda-dashed}", nvidia-l4t-cuda]
marker-files: [/opt/nvidia/l4t-packages/.nv-l4t-disable-boot-fw-update-in-preinstall]
