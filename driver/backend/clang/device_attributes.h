/* nvcc's attributes that clang ignores. The shim marks them, and LLVM's back end reads them as
   annotations. */
#pragma once

#include "base/strings.h"

struct strings with_nvcc_attributes(struct strings lines);
