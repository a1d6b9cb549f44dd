name: carma
extends: arm-linux-gnueabihf
description: SECO CARMA development kit
# The first kits shipped a soft-float system.
other-triples: [arm-linux-gnueabi]
gpu: sm_21
cuda-min: 5.0
cuda-max: 5.5
cuda-source: the board vendor's CUDA 5.0 cross toolkit
mcpu: [cortex-a9]
