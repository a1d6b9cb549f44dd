/* The steps between clang's own, which `--cross-step clang NAME …` runs. Each returns its exit status. */
#pragma once

#include "backend/plan.h"

int run_clang_step(struct strings arguments);

int edit_device_ir(struct strings arguments);
int edit_host_ir(struct strings arguments);

/* ccache and sccache store the result of one compiler's run, and clang's object takes several steps. */

/* Adds a command that looks like one compile by `clang`, and runs `steps`, which write `output`. What decides
   the result is for launcher_wrap() to tell the cache. */
struct step *plan_as_one_compile(struct plan *plan, const struct compiler *clang, const struct plan *steps,
                                 const char *output);
