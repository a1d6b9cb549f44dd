/* Libraries that other CUDA releases have, and what takes their place. */
#pragma once

#include "context/context.h"

bool library_has_moved(const struct toolkit *toolkit, const char *name);

/* For a -l that finds nothing. Gives the names to link instead, which may be none, and records why. False if
   the library is simply missing. Fails if the link needs what is gone. */
bool library_successors(const struct context *context, struct invocation *invocation, const char *name,
                        struct strings *successors);
