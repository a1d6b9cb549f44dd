/* Libraries that other CUDA releases have, and what takes their place. */
#pragma once

#include "context/context.h"

/* For a -l that finds nothing. Gives the names to link instead, which may be none, and records why. False if
   the library is simply missing. */
bool library_successors(const struct context *context, struct invocation *invocation, const char *name,
                        struct strings *successors);

/* Fails if the link needs a library that was left out, which the linker would let pass in a shared one. */
pass check_moved_libraries;
bool moved_libraries_need_objects(const struct invocation *invocation);
