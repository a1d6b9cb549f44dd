/* The passes that repair a command, one file each. passes.c says when each runs. */
#pragma once

#include "link/passes.h"

pass check_files, rewrite_unused_inputs, rewrite_system, rewrite_system_link, rewrite_host_compiler,
    rewrite_old_options, rewrite_machine_size, rewrite_foreign_flags, rewrite_double_alignment,
    rewrite_generated_code_warnings, rewrite_dialect, rewrite_dependency_flags, rewrite_abi_flags,
    rewrite_generated_code_flags, rewrite_gpus, rewrite_python, rewrite_torch, rewrite_sysroot_paths,
    rewrite_own_headers, rewrite_sysroot_libraries, rewrite_sysroot_question, rewrite_cuda_directories,
    rewrite_sysroot, rewrite_shims, rewrite_threads, rewrite_clang_order, rewrite_clang_gpus,
    rewrite_clang_openmp;

/* For commands that were written for another CUDA release or compiler. */
pass rewrite_unknown_phase, rewrite_absent_options, rewrite_adopted_flags, rewrite_absent_headers,
    rewrite_position_independence, check_replaced_compiler;

/* For Android. */
pass rewrite_fortify;

/* A link is looked at again once the objects of its own sources exist. */
enum pass_time { BEFORE_COMPILES, AFTER_COMPILES };
void run_passes(const struct context *context, struct invocation *invocation, enum pass_time time);

/* After a failure with these messages: edits the invocation if a header that has moved may be the cause. */
bool supply_missed_headers(const struct context *context, struct invocation *invocation, const char *errors);
/* After a failure: how to fetch the libraries whose headers the sources name; or null. */
const char *advice_to_fetch_headers(const struct context *context, const struct invocation *invocation);
