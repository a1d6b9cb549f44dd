# The toolkit's own. Their -dev packages hold headers and stubs, which is all that import libraries need.
- recipe: cublas
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcublas-dev]
  take: named
  path: targets/x86_64-linux
- recipe: cufft
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcufft-dev]
  take: named
  path: targets/x86_64-linux
- recipe: curand
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcurand-dev]
  take: named
  path: targets/x86_64-linux
- recipe: cusolver
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcusolver-dev]
  take: named
  path: targets/x86_64-linux
  with: [cublas, cusparse]
- recipe: cusparse
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcusparse-dev]
  take: named
  path: targets/x86_64-linux
- recipe: npp
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libnpp-dev]
  take: named
  path: targets/x86_64-linux
- recipe: nvjpeg
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libnvjpeg-dev]
  take: named
  path: targets/x86_64-linux
- recipe: nvml
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", cuda-nvml-dev]
  take: named
  path: targets/x86_64-linux
- recipe: nvrtc
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", cuda-nvrtc-dev]
  take: named
  path: targets/x86_64-linux

# These have no stubs.
- recipe: cufile
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcufile-dev, libcufile]
  take: named
  path: targets/x86_64-linux
- recipe: cupti
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", cuda-cupti-dev, cuda-cupti]
  take: named
  path: targets/x86_64-linux
- recipe: nvjitlink
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", "libnvjitlink-dev {cuda}.*", "libnvjitlink {cuda}.*"]
  take: named
  path: targets/x86_64-linux

# Only their headers matter. conda-forge lacks them for some releases.
- recipe: nvtx
  cuda-min: 13.0
  wheels: ["nvidia-nvtx=={cuda}.*"]
  take: named
  path: nvidia/cu{cuda-major}
- recipe: nvtx
  cuda-min: 12.0
  wheels: ["nvidia-nvtx-cu12=={cuda}.*"]
  take: named
  path: nvidia/nvtx
- recipe: profiler
  cuda-min: 13.0
  wheels: ["nvidia-cuda-profiler-api=={cuda}.*"]
  take: named
  path: nvidia/cu{cuda-major}
- recipe: profiler
  cuda-min: 12.0
  wheels: ["nvidia-cuda-profiler-api-cu12=={cuda}.*"]
  take: named
  path: nvidia/cuda_profiler_api

- recipe: cudnn
  cuda-min: 11.0
  wheels: ["nvidia-cudnn-cu{cuda-major}=={cudnn}.*"]
  take: named
  path: nvidia/cudnn
- recipe: nccl
  cuda-min: 11.0
  wheels: ["nvidia-nccl-cu{cuda-major}"]
  take: named
  path: nvidia/nccl
- recipe: tensorrt
  cuda-min: 11.0
  wheels: ["tensorrt-cu{cuda-major}-libs=={tensorrt}.*"]
  take: named
  path: tensorrt_libs
  otherwise: NVIDIA serves these wheels, which have no headers, only from its own index; add that to pip's
    settings, or copy the board, which has the headers too, with --cross-from=HOST or --cross-sysroot

# The target's own, to link extensions against. Its headers include those of the three libraries.
- recipe: torch
  cpu: aarch64
  wheels: ["torch=={installed}"]
  platforms: [manylinux_2_28_aarch64, manylinux2014_aarch64]
  take: named
  path: torch
  with: [cublas, cusolver, cusparse]
  otherwise: pip's index has no such wheel for aarch64; install a torch here that it has, or name a copy of the
    target that has torch with --cross-sysroot
