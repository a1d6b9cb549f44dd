/* Running a compile under ccache or sccache, with no wrong or stale hit possible. */
#pragma once

#include "backend/plan.h"

bool launcher_is_sccache(const struct context *context);
/* Whether sccache would run nvcc's steps for this compile wrongly, and so fail it. */
bool sccache_would_fail(const struct context *context, const struct invocation *invocation);

/* Plans the preprocessing of every side with `backend`, and returns the file that will hold the result. Null
   if there is no launcher, or the invocation is no compile that it can cache. */
const char *launcher_prepare(struct plan *plan, const struct context *context, struct invocation *invocation,
                             planner *backend);

void launcher_wrap(const struct context *context, const struct invocation *invocation, struct step *step,
                   const char *sides);
/* The launcher alone, for a compile that it can see all of. */
void launcher_put_before(const struct context *context, struct step *step);
