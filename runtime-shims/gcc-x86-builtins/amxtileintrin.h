#include "nvcc-cross/x86-builtins.h"

#include_next <amxtileintrin.h>
