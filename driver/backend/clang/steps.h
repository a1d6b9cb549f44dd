/* The parts of our steps between clang's own. */
#pragma once

#include "backend/plan.h"

/* Caches store the result of one compiler's run, so this adds a command that looks like one compile by
   `clang`, and runs `steps`, which write `output`. What decides the result is for launcher_wrap() to tell the
   cache. */
struct step *plan_as_one_compile(struct plan *plan, const struct compiler *clang, const struct plan *steps,
                                 const char *output);

/* nvcc's attributes that clang ignores. The shim marks them, and LLVM's back end reads them as
   annotations. */
struct strings with_nvcc_attributes(struct strings lines);

/* Placed and kept as under nvcc. `id` is the file's if the code is relocatable, and else null. */
struct strings with_nvcc_variables(struct strings lines, const char *id);
/* Floats become integers as under nvcc, also where C++ leaves the result undefined. It is for IR from
   -fno-strict-float-cast-overflow that has yet to be optimised. */
struct strings with_nvcc_conversions(struct strings lines);

/* These change speed alone. The first reads the tags of -new-struct-path-tbaa, and the last is for optimised
   IR. */
struct strings with_aligned_vectors(struct strings lines);
struct strings with_shared_matrix_access(struct strings lines);
struct strings with_relaxed_swaps(struct strings lines);
struct strings with_wide_copies(struct strings lines);

/* The rest edit the host side's IR. */
#define REGISTER_VARIABLE "__cudaRegisterVar"

struct strings with_managed_pointers(struct strings lines);
/* `registered` maps each variable to its name on the device. The first follows that side's choice of names,
   and the second fails if the host asks for one that its final code lacks. */
struct strings with_device_names(struct strings lines, struct strings device, struct table *registered);
void check_symbols_exist(struct strings lines, struct strings device, struct table *registered);
/* `registered` has the kernels and variables that both sides know. */
void warn_of_long_double(struct strings lines, struct strings device, struct table *registered);
