system: jp6.1
extends: ubuntu22.04
description: JetPack 6.1
l4t: [36.4]
boards: [jetson-orin]
cuda: 12.6
cudnn: 9.3
tensorrt: 10.3
python: 3.10
python-release: 3.10.12
without: [nccl]
repositories: [jetson, jetson-soc, jetson-pc]
packages: ["cuda-minimal-build-{cuda-dashed}", "cuda-driver-dev-{cuda-dashed}", nvidia-l4t-cuda]
marker-files: [/opt/nvidia/l4t-packages/.nv-l4t-disable-boot-fw-update-in-preinstall]
