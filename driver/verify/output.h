/* The verdict on a file that this run has just written. */
#pragma once

#include "resolve/context.h"

/* Why it cannot work, with each cause and fix. If it can, warns of what it needs and returns null. */
const char *verify_output(const struct context *context, const struct invocation *invocation,
                          const char *path);
