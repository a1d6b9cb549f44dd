/* What a command takes from the store, and how its user gets more into it. */
#pragma once

#include "resolve/context.h"

/* The name of the target's record: jetson-orin@jp6.2, even if it was given as jetson-orin@jp6. */
const char *fetched_name(const struct context *context);
/* Those of the named target; none if nothing was fetched for it. */
struct fetched_files fetched_files_of(const struct context *context);

/* The release that the system has or its driver was made for; 0 if it does not say. */
int system_release(const struct context *context);
/* The version of the sysroot's own nvcc, as 12.6.68; or null. */
const char *boards_nvcc(const struct context *context);
/* The recipe that gets `part` for the target, for CUDA `cuda`; else null. */
const struct recipe *context_recipe(const struct context *context, const char *part, int cuda);

/* The command that fetches `part`; null if none would. */
const char *fetch_command(const struct context *context, const char *part);
/* That command with "; or " after it, to go before another way to get it; else "". */
const char *fetch_or(const struct context *context, const char *part);
/* `advice`, and then that command as another way, if there is one. */
const char *with_fetch(const char *advice, const struct context *context, const char *part);
/* The options that name the target again. */
const char *target_options(const struct context *context);
/* `advice`, and then that --cross-enter would do without it. */
const char *with_entering(const char *advice, const struct context *context);
