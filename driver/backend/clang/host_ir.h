/* The parts of the step that mends the host side's IR. */
#pragma once

#include "backend/clang/ir.h"

#define REGISTER_VARIABLE "@__cudaRegisterVar("

struct strings with_managed_pointers(struct strings lines);
/* `registered` has the kernels and variables that both sides know. */
void warn_of_long_double(struct strings lines, struct strings device, struct table *registered);
