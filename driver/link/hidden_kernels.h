/* CUDA 13 hides kernels from other libraries, and those of templates from other objects. */
#pragma once

#include "link/link.h"

bool may_hide_kernels(const struct context *context, const struct invocation *invocation);
/* After a link has failed with these messages: the option that restores a kernel which it needs; or null. */
const char *advice_on_hidden_kernels(const struct context *context, const struct link *link,
                                     const char *errors);
