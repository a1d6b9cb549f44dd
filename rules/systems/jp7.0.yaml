system: jp7.0
extends: ubuntu24.04
description: JetPack 7.0
l4t: [38.2]
boards: [jetson-thor]
cuda: 13.0
cudnn: 9.12
tensorrt: 10.13
python: 3.12
python-release: 3.12.3
repositories: [jetson, jetson-som]
packages: ["cuda-minimal-build-{cuda-dashed}", "cuda-driver-dev-{cuda-dashed}", nvidia-l4t-cuda]
marker-files: [/opt/nvidia/l4t-packages/.nv-l4t-disable-boot-fw-update-in-preinstall]
