/* Running a compile under ccache or sccache, with no wrong or stale hit possible. */
#pragma once

#include "backend/plan.h"

/* Whether there is a launcher, and the invocation is a compile that it can cache. */
bool launcher_applies(const struct context *context, const struct invocation *invocation);
bool launcher_is_ccache(const struct context *context);

/* `inputs` are further files whose content the result depends on. */
void launcher_wrap(const struct context *context, struct step *step, struct strings inputs);
