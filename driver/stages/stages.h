/* A run is a list of stages. Each is planned in its turn, as it may look at what the last one wrote. */
#pragma once

#include "backend/plan.h"

struct stage {
    struct plan plan;
    planner *planner; /* null if the plan is complete */
    struct invocation *invocation;
    struct stage *prev, *next;
};

/* Resolves and rewrites the command, and cuts it into compile, link and what follows those. */
struct stage *stages_for(struct context *context, struct invocation *invocation);
struct step *stage_steps(const struct context *context, struct stage *stage);

/* Plans a compile for each source where one command cannot do it all. Returns what is left to do, or null. */
struct invocation *split_compiles(struct plan *plan, const struct context *context,
                                  struct invocation *invocation);

/* The objects of its CUDA sources, if they can show whether host and device code agree on each type's layout.
 */
struct strings files_to_compare(const struct invocation *invocation);
void plan_layout_checks(struct plan *plan, struct strings objects);
