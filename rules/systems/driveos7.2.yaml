# Its releases have CUDA 13.0 to 13.3, and what loads on the first loads on all.
system: driveos7.2
extends: ubuntu24.04
description: DriveOS 7.2
cuda: 13.0
