/* The parts of the step that mends the host side's IR. */
#pragma once

#include "backend/clang/ir.h"

#define REGISTER_VARIABLE "__cudaRegisterVar"

struct strings with_managed_pointers(struct strings lines);
/* `registered` maps each variable to its name on the device. The first follows that side's choice of names,
   and the second fails if the host asks for one that its final code lacks. */
struct strings with_device_names(struct strings lines, struct strings device, struct table *registered);
void check_symbols_exist(struct strings lines, struct strings device, struct table *registered);
/* `registered` has the kernels and variables that both sides know. */
void warn_of_long_double(struct strings lines, struct strings device, struct table *registered);
