/* nvcc's options, with nvcc's meaning, in the spelling of clang and of the toolkit's own tools. */
#pragma once

#include "cmdline/gpu_request.h"
#include "context/context.h"

struct clang_flags {
    const struct context *context;
    const struct invocation *invocation; /* of one CUDA source */
    const struct gpu_request *requests;

    struct strings clang; /* for both sides, with no phase, architecture or file */
    struct strings ptxas;
    struct strings fatbinary;
    bool is_relocatable;
    bool has_device_debug;
    bool has_line_info;
};

/* Fails, by name, on an option that clang has no counterpart for. */
struct clang_flags lower_for_clang(const struct context *context, const struct invocation *invocation,
                                   const struct gpu_request *requests);
