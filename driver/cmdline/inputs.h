/* Gives each input its role, from its name and from -x. */
#pragma once

#include "cmdline/invocation.h"

void inputs_classify(struct invocation *invocation);

/* By name alone: an object, an archive or a shared library. */
bool is_link_file_name(const char *path);
/* The same, or a name of anything else that the host compiler can link. */
bool is_input_file_name(const char *path);
/* Whether nvcc takes this input as it is. The others need the host compiler or -Xlinker. */
bool nvcc_takes_input(const struct item *input);
