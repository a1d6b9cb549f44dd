/* A run is a list of stages. Each is planned in its turn, as it may look at what the last one wrote. */
#pragma once

#include "backend/plan.h"

struct stage {
    struct plan plan;
    planner *planner; /* null if the plan is complete */
    struct invocation *invocation;
    struct table *verified; /* files to judge, each with its identity before the run */
    struct stage *prev, *next;
};

/* Resolves and rewrites the command, and cuts it into compile, link and what follows those. */
struct stage *stages_for(struct context *context, struct invocation *invocation);
struct step *stage_steps(const struct context *context, struct stage *stage);

/* Plans a compile for each source where one command cannot do it all. Returns what is left to do, or null. */
struct invocation *split_compiles(struct plan *plan, const struct context *context,
                                  struct invocation *invocation);

/* The objects of its CUDA sources, if they can show whether host and device code agree on each type's
   layout. */
struct strings files_to_compare(const struct context *context, const struct invocation *invocation);
void plan_layout_checks(struct plan *plan, struct strings objects);

/* The outputs that are judged against the target once they are written; null if there are none. */
struct table *files_to_verify(const struct context *context, const struct invocation *invocation);
/* Fails if one of the stage's files cannot work, which is then removed. */
void verify_stage(const struct context *context, const struct stage *stage);
