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
