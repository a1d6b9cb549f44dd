/* The GPU code that a command asks for, with the toolkit's shorthands spelt out. */
#pragma once

#include "cmdline/gpu_request.h"
#include "context/context.h"

/* Null if it names none. */
struct gpu_request *requested_gpus(const struct context *context, const struct invocation *invocation);
/* The same, or else the toolkit's default. */
struct gpu_request *effective_gpus(const struct context *context, const struct invocation *invocation);
/* __CUDA_ARCH_LIST__=…, as nvcc defines it for those. */
const char *architecture_list_macro(const struct gpu_request *requests);
