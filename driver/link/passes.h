/* The passes that shape a link. rewrite/passes.c says when each runs. */
#pragma once

#include "cmdline/intent.h"
#include "link/link.h"

pass rewrite_run_paths, rewrite_static_runtime, rewrite_cuda_libraries, rewrite_gathered_libraries,
    rewrite_linker, rewrite_neighbours, rewrite_shared_needs, rewrite_newer_versions, check_link_c_library,
    check_link_inputs, rewrite_link_gpus, rewrite_device_link, rewrite_module_visibility, check_module_ids;

/* Whether rewrite_device_link needs the objects of the command's own sources. */
bool device_link_needs_objects(const struct context *context, const struct invocation *invocation);
