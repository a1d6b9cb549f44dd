#!/bin/sh
# The calls that PyTorch's torch.utils.cpp_extension makes, without PyTorch.
set -eu
"$CUDA_HOME/bin/nvcc" --version | grep -E 'release [0-9]+[.][0-9]+'
command -v "$CXX"
"$CXX" -dumpfullversion -dumpversion
arch=$(echo "$TORCH_CUDA_ARCH_LIST" | tr -d .)

# It takes the host compiler from CC, and passes -c twice.
"$PYTORCH_NVCC" --generate-dependencies-with-compile --dependency-output scale.o.d -I"$CUDA_HOME/include" -c \
    -c ../sources/scale.cu -o scale.o -D__CUDA_NO_HALF_OPERATORS__ --expt-relaxed-constexpr \
    --compiler-options "'-fPIC'" -DTORCH_API_INCLUDE_EXTENSION_H '-DPYBIND11_COMPILER_TYPE="_gcc"' \
    "-gencode=arch=compute_$arch,code=sm_$arch" -ccbin "$CC" -std=c++17
"$CXX" -shared scale.o -L"$CUDA_HOME/lib64" -lcudart -o scale.so
