/* The passes, and the advice that follows a failure. table.c says when each pass runs. */
#pragma once

#include "passes/link.h"
#include "resolve/libc.h"

pass check_files, check_replaced_compiler, rewrite_abi_flags, rewrite_absent_headers, rewrite_absent_options,
    rewrite_adopted_flags, rewrite_clang_gpus, rewrite_clang_openmp, rewrite_clang_order,
    rewrite_cuda_directories, rewrite_dependency_flags, rewrite_dialect, rewrite_double_alignment,
    rewrite_foreign_flags, check_cpu_features, rewrite_fortify, rewrite_generated_code_flags,
    rewrite_generated_code_warnings, rewrite_gpus, rewrite_host_compiler, rewrite_machine_size,
    rewrite_old_options, rewrite_own_headers, rewrite_python, rewrite_shims, rewrite_sysroot,
    rewrite_sysroot_paths, rewrite_sysroot_question, rewrite_system, rewrite_threads, rewrite_torch,
    rewrite_unknown_phase, rewrite_unused_inputs;
/* For links. */
pass check_link_c_library, check_link_inputs, check_module_ids, check_moved_libraries, rewrite_cuda_libraries,
    rewrite_device_link, rewrite_empty_needs, rewrite_gathered_libraries, rewrite_link_gpus, rewrite_linker,
    rewrite_module_visibility, rewrite_neighbours, rewrite_newer_versions, rewrite_position_independence,
    rewrite_run_paths, rewrite_shared_needs, rewrite_static_runtime, rewrite_sysroot_libraries,
    rewrite_system_link;

/* A link is looked at again once the objects of its own sources exist. */
enum pass_time { BEFORE_COMPILES, AFTER_COMPILES };
void run_passes(const struct context *context, struct invocation *invocation, enum pass_time time);
/* Whether a pass of that second time needs those objects. */
bool device_link_needs_objects(const struct context *context, const struct invocation *invocation);
bool moved_libraries_need_objects(const struct invocation *invocation);

/* After a failure with these messages: edits the invocation if a header that has moved may be the cause. */
bool supply_missed_headers(const struct context *context, struct invocation *invocation, const char *errors);
/* After a failure: how to fetch the libraries whose headers the sources name; or null. */
/* `errors` is what the compiler has said, or null. */
const char *advice_to_fetch_headers(const struct context *context, const struct invocation *invocation,
                                    const char *errors);
const char *advice_to_add_libraries(const struct context *context, const struct invocation *invocation);

/* CUDA 13 hides kernels from other libraries, and those of templates from other objects. */
bool may_hide_kernels(const struct context *context, const struct invocation *invocation);
/* After a link has failed with these messages: the option that restores a kernel which it needs; or null. */
const char *advice_on_hidden_kernels(const struct context *context, const struct link *link,
                                     const char *errors);

/* Folders for -L and -B, which a toolkit directory keeps too. Each is empty if there is nothing to put in
   it. */
struct tree borrowed_libomp(const struct context *context);
struct tree linker_tree(const char *name);
/* The values of -fuse-ld that name one linker for every CPU. */
#define OTHER_LINKERS "lld mold"
