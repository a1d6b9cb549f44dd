/* CUDA 13 hides kernels from other libraries, and those of templates from other objects. */
#pragma once

#include "context/context.h"

/* Warns, with the option that restores them, if the link needs one. The linker would only call it
   undefined. */
pass check_hidden_kernels;
/* Whether that check needs the objects of the command's own sources. */
bool hidden_kernels_need_objects(const struct context *context, const struct invocation *invocation);
