/* A run is a list of stages. Each is planned in its turn, as it may look at what the last one wrote. */
#pragma once

#include "backend/plan.h"

struct stage {
    struct plan plan;
    planner *planner; /* null if the plan is complete */
    struct invocation *invocation;
    struct invocation *whole; /* if it compiles: the rewritten command, for what a failure calls for */
    struct table *verified;   /* files to judge, each with its identity before the run */
    struct stage *prev, *next;
};

/* Resolves and rewrites the command, and cuts it into compile, link and what follows those. */
struct stage *stages_for(struct context *context, struct invocation *invocation);
/* The same for a command that has been rewritten, in either grammar. */
struct stage *stages_of(const struct context *context, struct invocation *invocation);
struct step *stage_steps(const struct context *context, struct stage *stage);

/* Plans a compile for each source where one command cannot do it all. Returns what is left to do, or null. */
struct invocation *split_compiles(struct plan *plan, const struct context *context,
                                  struct invocation *invocation);

/* Whether such a compile of a source with that role takes the item. */
bool is_for_compile(const struct item *item, unsigned role);

/* Not /dev/null and the like. */
bool can_be_read_back(const char *output);
bool leaves_outputs_to_judge(const struct context *context, const struct invocation *invocation);
/* Fails if one of the stage's files cannot work, which is then removed. */
void verify_stage(const struct context *context, const struct stage *stage);

/* Each returns the exit status. `advice` is printed if a step fails. */
int run_stages(const struct context *context, struct stage *stages, struct strings advice);
int explain_stages(const struct context *context, const struct invocation *invocation, struct stage *stages);
/* From here on, a warning that another command of the same build has given is left out. */
void warn_once_in_build(const struct context *context, const struct invocation *invocation);
