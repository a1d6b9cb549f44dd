#include "nvcc-cross/x86-builtins.h"

#include_next <avx512bf16intrin.h>
