/* The many commands of one build would each give the same warning. Only the first does. */
#pragma once

#include "base/base.h"

/* --cross-exec sets it to a name of its run. Without it, a build is one run of make or ninja. */
#define BUILD_VARIABLE "NVCC_CROSS_BUILD"

/* For is_warning_new. It notes in the cache that this build has had the warning. */
bool is_new_in_build(const char *text);
/* The same, with that run of a program in place of make's. It may be null. */
bool is_new_in(const char *run, const char *text);
