/* Turns an invocation into one that nvcc can be given, with the same meaning, and spells that. */
#pragma once

#include "resolve/context.h"

pass lower_for_nvcc;
void keep_link_order(struct invocation *invocation);

/* For a compile that a launcher will cache. */
pass suit_launcher;
/* Whether the launcher runs nvcc's steps itself, in a directory of its own. */
bool launcher_places_intermediates(const struct context *context);

/* What nobody edited stays as it was written. Fails on text that no spelling gets past nvcc's shell. */
struct strings spell_for_nvcc(const char *nvcc, const struct invocation *invocation, bool is_for_ccache);

/* Whether the items of those two kinds are too many for one of nvcc's sub-commands. */
bool are_too_long(const struct invocation *invocation, enum option_id first, enum option_id second);

/* nvcc puts its process id, the time and the build directory into what it writes. Where a build asks for the
   same bytes each time, these keep them out. */

/* Puts stable_tool() in front of nvcc's tools. Returns the variables that it needs. */
struct strings stabilise_tools(const struct context *context, struct invocation *invocation,
                               struct amendment *amendment);
/* Gives nvcc's intermediate files names that stay the same. `nvcc` is the path that it is run by. */
void stabilise_file_names(const struct context *context, struct invocation *invocation, const char *nvcc,
                          bool is_cached);

/* What can be done in place of both under a launcher that runs nvcc's steps itself. */
pass stabilise_by_seed;

#define IDENTITY_VARIABLE "NVCC_CROSS_IDENTITY"
#define PREFIX_MAPS_VARIABLE "NVCC_CROSS_PREFIX_MAPS"
