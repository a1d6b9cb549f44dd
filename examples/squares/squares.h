#pragma once

#include <cuda_runtime.h>

// Adds up the squares of 1 to count, at most 1024, on the GPU.
extern "C" cudaError_t sum_squares(int count, int *sum);
