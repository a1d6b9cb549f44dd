/* What an Android target leaves open: the NDK, the API level and the backend. */
#pragma once

#include "resolve/compiler_search.h"

/* Fills them in, before the compiler is chosen. `named` is that of -ccbin, or null. */
void settle_android(struct context *context, struct search *search, struct invocation *invocation,
                    const struct compiler *named);
