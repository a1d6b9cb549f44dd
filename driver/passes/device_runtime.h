/* The GPUs for which the target's libcudadevrt.a can be linked. */
#pragma once

#include "resolve/context.h"

/* What it has code for. There must be one. */
struct gpu_list *device_runtime_gpus(const struct context *context);
/* False if there is none. */
bool device_runtime_links(const struct context *context, int number);

/* nvlink, with the options for that GPU and the target's CPU; empty if the toolkit has none. */
struct strings nvlink_argv(const struct context *context, struct gpu gpu);
