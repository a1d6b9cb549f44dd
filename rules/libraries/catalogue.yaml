# NVIDIA's libraries. The fetch, links, checks, advice and completions know them from here alone.
# docs/architecture.md has the keys. The first entry that lists a file is the one that counts.

# The toolkit's own. Their -dev packages hold headers and stubs, which is all that import libraries need.
- library: cublas
  title: cuBLAS
  files: [cublas, cublasLt]
  needs: [cublas cublasLt]
  headers: [cublas.h, cublas_v2.h, cublasLt.h, cublasXt.h]
  in-wheels: [nvidia-cublas, nvidia-cusolver, nvidia-cudnn, "cuda-toolkit[cublas]", "cuda-toolkit[cusolver]"]
  board-packages: [libcublas.so. libcublas-dev-X-Y libcublas-devel-X-Y]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcublas-dev]
  take: named
  path: targets/{own-cuda-directory}
- library: cufft
  files: [cufft, cufftw]
  needs: [cufftw cufft]
  headers: [cufft.h, cufftXt.h, cufftw.h]
  in-wheels: [nvidia-cufft, "cuda-toolkit[cufft]"]
  sonames: [10 10.1 11, 11 12.0 12, 12 13.0 13]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcufft-dev]
  take: named
  path: targets/{own-cuda-directory}
- library: curand
  headers: [curand.h, curand_kernel.h]
  in-wheels: [nvidia-curand, "cuda-toolkit[curand]"]
  sonames: [10 10.1 999]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcurand-dev]
  take: named
  path: targets/{own-cuda-directory}
- library: cusolver
  files: [cusolver, cusolverMg, cusolver_lapack, cusolver_metis]
  needs: [cusolver cublas, cusolverMg cublas]
  headers: [cusolverDn.h, cusolverSp.h, cusolverMg.h]
  in-wheels: [nvidia-cusolver, "cuda-toolkit[cusolver]"]
  sonames: [10 10.1 11.0, 11 11.1 12, 12 13.0 13]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcusolver-dev]
  take: named
  path: targets/{own-cuda-directory}
  with: [cublas, cusparse]
- library: cusparse
  headers: [cusparse.h, cusparse_v2.h]
  in-wheels: [nvidia-cusparse, nvidia-cusolver, "cuda-toolkit[cusparse]", "cuda-toolkit[cusolver]"]
  sonames: [12 12.0 13]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcusparse-dev]
  take: named
  path: targets/{own-cuda-directory}
- library: npp
  files: [npp, nppc, npps, nppial, nppicc, nppidei, nppif, nppig, nppim, nppist, nppisu, nppitc]
  needs: [nppi* nppc, npps nppc]
  headers: [npp.h, nppi.h, npps.h]
  in-wheels: [nvidia-npp, "cuda-toolkit[npp]"]
  absent-from: 5.5
  absent-because: NPP was split in CUDA 5.5
  successors: [nppc, npps, nppi, nppial, nppicc, nppicom, nppidei, nppif, nppig, nppim, nppist, nppisu, nppitc]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libnpp-dev]
  take: named
  path: targets/{own-cuda-directory}
- library: nvjpeg
  title: nvJPEG
  headers: [nvjpeg.h]
  in-wheels: [nvidia-nvjpeg, "cuda-toolkit[nvjpeg]"]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libnvjpeg-dev]
  take: named
  path: targets/{own-cuda-directory}
- library: nvml
  title: NVML
  comes-with: driver
  files: [nvidia-ml]
  headers: [nvml.h]
  symbols: ["nvml*"]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", cuda-nvml-dev]
  take: named
  path: targets/{own-cuda-directory}
- library: nvrtc
  headers: [nvrtc.h]
  in-wheels: [nvidia-cuda-nvrtc, "cuda-toolkit[nvrtc]"]
  sonames: [11.2 11.2 11]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", cuda-nvrtc-dev]
  take: named
  path: targets/{own-cuda-directory}

# These have no stubs.
- library: cufile
  title: cuFile
  files: [cufile, cufile_rdma]
  headers: [cufile.h]
  symbols: ["cuFile*"]
  in-wheels: [nvidia-cufile, "cuda-toolkit[cufile]"]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", libcufile-dev, libcufile]
  take: named
  path: targets/{own-cuda-directory}
- library: cupti
  headers: [cupti.h]
  in-wheels: [nvidia-cuda-cupti, "cuda-toolkit[cupti]"]
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", cuda-cupti-dev, cuda-cupti]
  take: named
  path: targets/{own-cuda-directory}
- library: nvjitlink
  files: [nvJitLink]
  headers: [nvJitLink.h]
  in-wheels: [nvidia-nvjitlink, nvidia-cusparse, nvidia-cusolver, nvidia-cufft, "cuda-toolkit[nvjitlink]",
    "cuda-toolkit[cusparse]", "cuda-toolkit[cusolver]", "cuda-toolkit[cufft]"]
  symbols: ["nvJitLink*", "__nvJitLink*"]
  absent-until: 11.8
  absent-because: it came with CUDA 12
  callers-must: use CUDA 12 or later
  cuda-min: 12.0
  conda: ["cuda-version {cuda}.*", "libnvjitlink-dev {cuda}.*", "libnvjitlink {cuda}.*"]
  take: named
  path: targets/{own-cuda-directory}

# Only their headers matter. conda-forge lacks them for some releases.
- library: nvtx
  files: [nvToolsExt]
  headers: [nvtx3/nvToolsExt.h, nvtx3/nvToolsExtCudaRt.h, nvtx3/nvtx3.hpp]
  in-wheels: [nvidia-nvtx, "cuda-toolkit[nvtx]"]
  moved-headers:
  - nvToolsExt.h nvtx3/nvToolsExt.h
  - nvToolsExtCuda.h nvtx3/nvToolsExtCuda.h
  - nvToolsExtCudaRt.h nvtx3/nvToolsExtCudaRt.h
  - nvToolsExtOpenCL.h nvtx3/nvToolsExtOpenCL.h
  - nvToolsExtSync.h nvtx3/nvToolsExtSync.h
  symbols: ["nvtx*"]
  absent-because: NVTX 3 is all in its headers
  callers-must: compile it again, with the headers of NVTX 3
  cuda-min: 13.0
  wheels: ["nvidia-nvtx=={cuda}.*"]
  take: named
  path: nvidia/cu{cuda-major}
- recipe: nvtx
  cuda-min: 12.0
  wheels: ["nvidia-nvtx-cu12=={cuda}.*"]
  take: named
  path: nvidia/nvtx
- library: profiler
  files: []
  headers: [cuda_profiler_api.h, cudaProfiler.h]
  cuda-min: 13.0
  wheels: ["nvidia-cuda-profiler-api=={cuda}.*"]
  take: named
  path: nvidia/cu{cuda-major}
- recipe: profiler
  cuda-min: 12.0
  wheels: ["nvidia-cuda-profiler-api-cu12=={cuda}.*"]
  take: named
  path: nvidia/cuda_profiler_api

# These have releases of their own.
- library: cudnn
  title: cuDNN
  comes-with: nothing
  files: ["cudnn*"]
  headers: [cudnn.h, "cudnn*.h"]
  in-wheels: [nvidia-cudnn]
  newest: 9
  symbols: ["cudnn*"]
  board-packages:
  - libcudnn.so.8 libcudnn8-dev libcudnn8-devel
  - libcudnn.so.9 libcudnn9-dev-cuda-X libcudnn9-devel-cuda-X
  cuda-min: 11.0
  wheels: ["nvidia-cudnn-cu{cuda-major}=={cudnn}.*"]
  take: named
  path: nvidia/cudnn
- library: nccl
  title: NCCL
  comes-with: nothing
  headers: [nccl.h]
  in-wheels: [nvidia-nccl]
  newest: 2
  board-packages: [libnccl.so. libnccl-dev libnccl-devel]
  cuda-min: 11.0
  wheels: ["nvidia-nccl-cu{cuda-major}"]
  take: named
  path: nvidia/nccl
- {recipe: tensorrt, from: jetson, packages: [tensorrt-dev]}
- library: tensorrt
  title: TensorRT
  comes-with: nothing
  files: ["nvinfer*", nvonnxparser, nvparsers]
  headers: [NvInfer.h]
  in-wheels: [tensorrt, tensorrt-libs]
  newest: 10
  symbols: ["createInfer*", "createNv*", "getInferLib*", "get*PluginRegistry", "initLibNvInfer*", "_ZN8nvinfer1*"]
  board-packages: [libnvinfer.so. libnvinfer-dev libnvinfer-devel]
  fetch-omits: headers
  cuda-min: 11.0
  wheels: ["tensorrt-cu{cuda-major}-libs=={tensorrt}.*"]
  take: named
  path: tensorrt_libs
  otherwise: NVIDIA serves these wheels, which have no headers, only from its own index; add that to pip's
    settings, or copy the board, which has the headers too, with --cross-from=HOST or --cross-sysroot

- {library: cutensor, comes-with: nothing, files: [cutensor, cutensorMg], in-wheels: [cutensor, nvidia-cutensor], newest: 2}
- {library: nvshmem, comes-with: nothing, files: [nvshmem_host], in-wheels: [nvidia-nvshmem], newest: 3}
- {library: cusparselt, comes-with: nothing, files: [cusparseLt], in-wheels: [nvidia-cusparselt]}

# rules/recipes/tools.yaml fetches this one.
- library: runtime
  files: [cudart, cudadevrt]
  in-wheels: [nvidia-cuda-runtime, "cuda-toolkit[cudart]"]
  symbols: ["cuda*", "__cuda*"]
  sonames: [11.0 11.0 11]
  # These went with texture references, but are often included with no use of those.
  moved-headers:
  - cuda_texture_types.h cuda_runtime.h
  - cuda_surface_types.h cuda_runtime.h
  - texture_fetch_functions.h cuda_runtime.h
  - surface_functions.h cuda_runtime.h
  - math_functions.hpp cuda_runtime.h
  - device_functions.hpp cuda_runtime.h
- {library: cuda, comes-with: driver, symbols: ["cu[A-Z]*"]}
- {library: others, files: [nvrtc-builtins, nvfatbin, nvblas, cuinj64, nvptxcompiler, cufilt, nvvm]}

# Other releases have these.
- library: nppi
  part: npp
  absent-from: 9.0
  absent-because: it was split in CUDA 9
  successors: [nppial, nppicc, nppicom, nppidei, nppif, nppig, nppim, nppist, nppisu, nppitc]
- library: nppicom
  part: npp
  symbols: ["nppiDCT*", "nppiDecode*", "nppiEncode*", "nppiQuant*"]
  absent-from: 11.0
  absent-because: it was removed in CUDA 11
  callers-must: port it to nvJPEG
- library: nvgraph
  absent-from: 11.0
  absent-because: it was removed in CUDA 11
  callers-must: port it to cuGraph, or use CUDA 10
- library: cublas_device
  absent-from: 10.0
  absent-because: it was removed in CUDA 10
- library: cufft_static_nocallback
  absent-from: 13.0
  absent-because: it was removed in CUDA 13
  successors: [cufft_static]
- library: culibos
  absent-because: only NVIDIA's static libraries need it
  callers-must: get the target's static CUDA libraries

# A toolkit may share its folders, as in a conda prefix or in /usr, with libcurl and anything else. These tell which
# files there are NVIDIA's, besides those above.
- library: unlisted
  comes-with: unknown
  files: ["cu*", "nv*", "npp*", "nccl*", "accinj*", OpenCL]
  headers: ["cu*", "nv*", "npp*", "nccl*", crt, cccl, thrust, "cooperative_groups*", builtin_types.h, channel_descriptor.h,
    common_functions.h, "device_*", "driver_*", "fatbinary*", "host_*", library_types.h, math_constants.h,
    math_functions.h, mma.h, "sm_*", "surface_*", "texture_*", "vector_*", "generated_cu*"]
  except: ["curl*", "curs*", "cups*", "cunit*", "cue*", "cucumber*", "nvme*", "nvpair*", "nvtt*"]

# Not NVIDIA's. It is the target's own, to link extensions against.
# Its headers include those of the three libraries.
- recipe: torch
  cpu: aarch64
  wheels: ["torch=={installed}"]
  platforms: [manylinux_2_28_aarch64, manylinux2014_aarch64]
  take: named
  path: torch
  with: [cublas, cusolver, cusparse]
  otherwise: pip's index has no such wheel for aarch64; install a torch here that it has, or name a copy of the
    target that has torch with --cross-sysroot
