name: aarch64-qnx
description: 64-bit ARM QNX
triple: aarch64-unknown-nto-qnx
qpp-config: gcc_ntoaarch64le
cuda-directories: [aarch64-qnx]
shims: [libc-math, arm-neon]
host-flags: [-D_QNX_SOURCE]
system-libraries: [socket]
absent-libraries: [rt, pthread, dl]
compiler-source: the QNX SDP, named by QNX_HOST and QNX_TARGET
cuda-source: apt install cuda-cross-qnx-X-Y (NVIDIA DRIVE OS)
