/* nvcc's options, with nvcc's meaning, in the spelling of clang and of the toolkit's own tools. */
#pragma once

#include "resolve/context.h"

/* No list has a phase, an architecture or a file. */
struct clang_flags {
    const struct context *context;
    const struct invocation *invocation; /* of one CUDA source */
    const struct gpu_request *requests;

    struct strings source;        /* for reading the source; -Xarch_host or -Xarch_device marks one side's */
    struct strings device_source; /* what the device side gets ahead of those */
    struct strings device_edits;  /* settings of our steps on each side's IR */
    struct strings host_edits;
    struct strings device_code; /* for turning each side's IR into code */
    struct strings host_code;
    struct strings ptxas;
    struct strings jit; /* what of that the driver needs too, when it compiles embedded PTX */
    struct strings fatbinary;
    bool is_relocatable;
    bool has_device_debug;
};

/* Fails, by name, on an option that clang has no counterpart for. */
struct clang_flags lower_for_clang(const struct context *context, const struct invocation *invocation,
                                   const struct gpu_request *requests);

/* What each side reads the source with. */
struct strings host_side_flags(const struct clang_flags *flags);
struct strings device_side_flags(const struct clang_flags *flags);

/* The parts of that which have files of their own. */
typedef void lowering(struct clang_flags *flags);
lowering add_default_warnings, add_diagnostics, add_host_macros, add_headers, add_shared_barrier;
const char *cuda_path_flag(const struct context *context);
_Noreturn void refuse_under_clang(const char *what);
