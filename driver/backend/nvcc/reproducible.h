/* nvcc puts its process id, the time and the build directory into what it writes. Where a build asks for the
   same bytes each time, these keep them out. */
#pragma once

#include "resolve/context.h"
#include "store/toolkit_view.h"

/* Puts stable_tool() in front of nvcc's tools. Returns the variables that it needs. */
struct strings stabilise_tools(const struct context *context, struct invocation *invocation,
                               struct amendment *amendment);
/* Gives nvcc's intermediate files names that stay the same. `nvcc` is the path that it is run by. */
void stabilise_file_names(const struct context *context, struct invocation *invocation, const char *nvcc,
                          bool is_cached);

/* What can be done in place of both under a launcher that runs nvcc's steps itself. */
pass stabilise_by_seed;

/* Runs one of nvcc's tools with its arguments, and returns the exit status. */
int stable_tool(struct strings command);

#define IDENTITY_VARIABLE "NVCC_CROSS_IDENTITY"
#define PREFIX_MAPS_VARIABLE "NVCC_CROSS_PREFIX_MAPS"
