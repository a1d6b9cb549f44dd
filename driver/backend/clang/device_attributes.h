/* nvcc's attributes that clang ignores. The shim marks them, and LLVM's back end reads them as
   annotations. */
#pragma once

#include "base/strings.h"

struct strings with_nvcc_attributes(struct strings lines);
/* Maps each symbol that the shim gave this mark to the line that defines the mark's arguments, or to null. */
struct table *marked_with(struct strings lines, const char *mark);
