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

/* Which compiles have the layouts of host and device code compared, and how. `inspect` does the comparing. */

/* The objects of its CUDA sources, if they have debug information for both sides. */
struct strings files_to_compare(const struct context *context, const struct invocation *invocation);
void plan_layout_checks(struct plan *plan, const struct context *context, struct strings objects);

/* Whether it makes host and device code together, without that information. */
bool hides_layouts(const struct context *context, const struct invocation *invocation);
/* Whether the source, or a header that it may reach through -I, gives cause for a comparison. */
bool text_gives_cause(const struct context *context, const struct invocation *invocation, const char *source);
/* The sources of a finished compile that give cause, by their preprocessed code where we have that. */
struct strings sources_to_compare(const struct context *context, const struct result *result);
/* A compile of one of those to an object that can be compared. It writes no other file. */
struct invocation *debug_compile(const struct context *context, const struct invocation *request,
                                 const char *source, const char *object);
/* `source` is null unless the object is such a one. */
struct strings comparing_command(const struct context *context, const char *object, const char *source);
