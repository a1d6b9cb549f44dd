/* What one compile or link writes. ptxas, fatbinary, nvlink and nvcc itself exit 0 when a write fails, so we
   look at whether it is all there. */
#pragma once

#include "backend/plan.h"

struct result {
    struct invocation *request; /* as it was before the backend lowered it */
    struct table *outputs;      /* each with its identity before the run */
    struct table *unchecked;    /* the same for the files whose writers ignore errors */
    struct strings folders;     /* of its intermediate files */
    bool is_printed;            /* by such a writer, on the standard output */
};

/* Plans with `backend`, and gives the last step the result, if there will be one. */
void plan_with_result(struct plan *plan, const struct context *context, struct invocation *invocation,
                      planner *backend);

/* Whether this run has written one of the outputs. */
bool result_has(const struct result *result, const char *output);
/* Removes what was cut short, and what was made from that. It then fails, unless the step has already. */
void check_written(const struct result *result, bool has_failed);

/* nvcc removes its temporary files before it ends. We keep a link to those that have something to tell. */

/* Runs a command whose TMPDIR is the scratch directory. The links go into `folder`. One can be missed. */
int run_keeping_intermediates(const struct command *command, struct watch watch, const char *folder);
/* The files in `folders` whose names end that way. */
struct strings intermediates_in(struct strings folders, const char *ending);
