/* The verdict on a file that this run has just written. */
#pragma once

#include "context/context.h"

/* Removes a file that cannot work, and fails with each cause. Otherwise warns of what the file needs. */
void verify_output(const struct context *context, const struct invocation *invocation, const char *path);
