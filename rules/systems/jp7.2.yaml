system: jp7.2
extends: ubuntu24.04
description: JetPack 7.2
l4t: [39.2]
boards: [jetson-orin, jetson-thor]
cuda: 13.2
cudnn: 9.20
tensorrt: 10.16
python: 3.12
python-release: 3.12.3
without: [nccl]
repositories: [jetson, jetson-som]
packages: ["cuda-minimal-build-{cuda-dashed}", "cuda-driver-dev-{cuda-dashed}", nvidia-l4t-cuda]
marker-files: [/opt/nvidia/l4t-packages/.nv-l4t-disable-boot-fw-update-in-preinstall]
