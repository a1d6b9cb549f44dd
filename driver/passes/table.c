#include "passes/passes.h"

enum {
    CUDA_ROUTES = ROUTE_NVCC | ROUTE_CLANG,
    NVCC_GRAMMAR = CUDA_ROUTES | ROUTE_HOST,
    GCC_GRAMMAR = ROUTE_HOST << 1, /* called as cc or c++ */
    COMPILES = (2 << PHASE_COMPILE) - 1,
    HOST_LINK = 1 << PHASE_LINK,
    LINKS = HOST_LINK | 1 << PHASE_DEVICE_LINK,
    QUERY = 2 << PHASE_LINK, /* a question to the host compiler */
};

static bool is_cross(const struct context *context)
{
    return context->is_cross;
}

static bool has_toolkit(const struct context *context)
{
    return context->toolkit;
}

static bool prefers_clang(const struct context *context)
{
    return context->prefers_clang;
}

static bool replaces_static_runtime(const struct context *context)
{
    return context->replaces_static_runtime;
}

static bool is_for_i686(const struct context *context)
{
    return context->target->platform.cpu->machine == EM_386;
}

static bool is_not_for_linux(const struct context *context)
{
    return !platform_is_linux(context->target->platform);
}

/* A pass runs if the command meets each condition that its row has. The order matters, and each comment says
   what the passes below it count on. */
static const struct row {
    pass *run;
    int routes;
    int phases;
    unsigned inputs; /* the roles of which the command must have one */
    enum pass_time time;
    bool (*when)(const struct context *);
} passes[] = {
    {rewrite_unknown_phase, .routes = ROUTE_NVCC},
    /* From here on, a command that stops early is not taken for a link. */
    {check_files, .routes = NVCC_GRAMMAR},
    {rewrite_unused_inputs, .routes = CUDA_ROUTES, .phases = COMPILES, .inputs = ROLE_SOURCE},
    {.run = rewrite_system},
    {rewrite_system_link, .phases = HOST_LINK},
    {check_replaced_compiler, .routes = NVCC_GRAMMAR},
    {.run = rewrite_host_compiler},
    {.run = rewrite_old_options},
    {.run = rewrite_machine_size},
    {rewrite_absent_options, .routes = CUDA_ROUTES},
    {.run = rewrite_adopted_flags},
    {rewrite_position_independence, .phases = LINKS},
    {rewrite_double_alignment, .routes = CUDA_ROUTES, .when = is_for_i686},
    /* -m32 and -m64 are settled, so they are not taken for another CPU's flags. */
    {.run = rewrite_foreign_flags},
    {check_cpu_features, .inputs = ROLE_SOURCE},
    {rewrite_dialect, .routes = CUDA_ROUTES},
    {rewrite_dependency_flags, .routes = CUDA_ROUTES},
    /* The phase is final: a host flag -M has become nvcc's. */
    {rewrite_abi_flags, .routes = ROUTE_NVCC, .inputs = ROLE_CUDA},
    {rewrite_generated_code_flags, .routes = CUDA_ROUTES},
    {rewrite_fortify, .routes = ROUTE_NVCC, .inputs = ROLE_CUDA, .when = is_not_for_linux},
    {rewrite_generated_code_warnings, .routes = CUDA_ROUTES},
    {rewrite_clang_order, .routes = ROUTE_CLANG, .inputs = ROLE_SOURCE},
    {rewrite_gpus, .routes = CUDA_ROUTES},
    {rewrite_clang_gpus, .routes = ROUTE_CLANG, .inputs = ROLE_SOURCE},
    {rewrite_python, .when = is_cross},
    {rewrite_torch, .when = is_cross},
    {rewrite_sysroot_paths, .when = is_cross},
    {rewrite_own_headers, .inputs = ROLE_CXX | ROLE_CUDA},
    {rewrite_cuda_directories, .when = has_toolkit},
    {rewrite_absent_headers, .inputs = ROLE_SOURCE, .when = has_toolkit},
    {rewrite_run_paths, .phases = LINKS, .when = is_cross},
    /* The command's own directories are vetted, so what is found in them may be used. */
    {link_survey, .routes = ~ROUTE_HOST, .phases = LINKS},
    {rewrite_static_runtime, .routes = ~ROUTE_HOST, .phases = LINKS, .when = replaces_static_runtime},
    {rewrite_cuda_libraries, .routes = ~ROUTE_HOST, .phases = LINKS},
    {rewrite_gathered_libraries, .routes = GCC_GRAMMAR, .phases = HOST_LINK},
    /* CUDA's directories are in place. The system's go behind them, and the shims ahead of its headers. */
    {rewrite_sysroot, .when = uses_sysroot_libc},
    {rewrite_sysroot_libraries, .phases = HOST_LINK, .when = uses_sysroot_libc},
    {rewrite_sysroot_question, .routes = GCC_GRAMMAR, .phases = QUERY, .when = uses_sysroot_libc},
    {rewrite_linker, .phases = HOST_LINK | QUERY, .when = is_cross},
    {rewrite_shims, .routes = CUDA_ROUTES, .inputs = ROLE_CUDA},
    {rewrite_clang_openmp, .when = prefers_clang},
    /* Every library is the one that the linker will take. */
    {link_survey, .phases = ~COMPILES},
    {check_link_c_library, .phases = HOST_LINK, .when = is_not_for_linux},
    {check_link_inputs, .phases = ~COMPILES},
    {rewrite_neighbours, .phases = HOST_LINK, .when = is_cross},
    {rewrite_shared_needs, .routes = ~ROUTE_HOST, .phases = HOST_LINK, .when = is_cross},
    {rewrite_newer_versions, .phases = HOST_LINK, .when = is_cross},
    {rewrite_empty_needs, .phases = HOST_LINK, .when = uses_sysroot_libc},
    {rewrite_link_gpus, .routes = CUDA_ROUTES, .phases = LINKS},
    {rewrite_module_visibility, .routes = CUDA_ROUTES, .phases = LINKS},
    /* The architectures are final. */
    {rewrite_threads, .routes = ROUTE_NVCC, .inputs = ROLE_CUDA},
    {rewrite_device_link, .routes = CUDA_ROUTES, .phases = LINKS, .time = AFTER_COMPILES},
    {check_moved_libraries, .routes = CUDA_ROUTES, .phases = LINKS, .time = AFTER_COMPILES},
    {check_module_ids, .routes = CUDA_ROUTES, .phases = LINKS, .time = AFTER_COMPILES},
};

void run_passes(const struct context *context, struct invocation *invocation, enum pass_time time)
{
    bool is_gcc = context->called_as != AS_NVCC;
    int route = is_gcc ? GCC_GRAMMAR : (int)context->route;
    /* gcc takes a flag for the linker as an input, so none may be added to a command that has no other. */
    bool is_idle = is_gcc && !invocation_has(invocation, OPT_INPUT, OPT_LIBRARY, OPT_LINKER_FLAG);
    bool is_query = is_idle || intent_asks_compiler(invocation);
    for (const struct row *row = passes; row < passes + COUNT(passes); row++)
        if (row->time == time && (!row->routes || row->routes & route) &&
            (!row->phases || row->phases & (is_query ? QUERY : 1 << invocation->phase)) &&
            (!row->inputs || row->inputs & intent_inputs(invocation)) && (!row->when || row->when(context)))
            row->run(context, invocation);
}
