/* Which compiles have the layouts of host and device code compared, and how. `inspect` does the comparing. */
#pragma once

#include "backend/results.h"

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
