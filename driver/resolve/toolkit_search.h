/* Looking for the installed toolkit that suits the target and its system best. */
#pragma once

#include "context/context.h"

/* Null if none is installed. If none can serve, it is the first that was found. */
const struct toolkit *search_toolkit(struct context *context);

/* Why that toolkit cannot build for the context's target and system, with the fix; else null. */
const char *toolkit_misfit(const struct context *context, const struct toolkit *toolkit);
/* The release of the known system's CUDA libraries, for the toolkit `version`; 0 if it is unknown. */
int system_cuda_for(const struct context *context, int version);
/* The release of the known system's libraries or driver, if that is older than `version`; else 0. */
int system_older_release(const struct context *context, int version);
