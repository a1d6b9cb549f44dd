/* ccache and sccache store the result of one compiler's run, and clang's object takes several steps. */
#pragma once

#include "backend/plan.h"

/* Adds a command that looks like one compile by `clang`, and runs `steps`, which write `output`. What decides
   the result is for launcher_wrap() to tell the cache. */
struct step *plan_as_one_compile(struct plan *plan, const struct compiler *clang, const struct plan *steps,
                                 const char *output);
/* The step that such a command leads to. */
int compile_for_cache(struct strings argv);
