#include "rewrite/passes.h"

enum {
    CUDA_ROUTES = ROUTE_NVCC | ROUTE_CLANG,
    NVCC_GRAMMAR = CUDA_ROUTES | ROUTE_HOST,
    GCC_GRAMMAR = ROUTE_HOST << 1, /* called as cc or c++ */
    ANY = ~0,
    COMPILES = (2 << PHASE_COMPILE) - 1,
    HOST_LINK = 1 << PHASE_LINK,
    LINKS = HOST_LINK | 1 << PHASE_DEVICE_LINK,
    QUERY = 2 << PHASE_LINK, /* a question to the host compiler */
};

struct row {
    pass *run;
    int routes;
    int phases;
    int inputs; /* the roles of which the command must have one */
};

/* The order matters; each comment says what the passes below it count on. */
static const struct row passes[] = {
    {rewrite_unknown_phase, ROUTE_NVCC, ANY, ANY},
    /* From here on, a command that stops early is not taken for a link. */
    {check_files, NVCC_GRAMMAR, ANY, ANY},
    {rewrite_unused_inputs, CUDA_ROUTES, COMPILES, ROLE_SOURCE},
    {rewrite_system, ANY, ANY, ANY},
    {rewrite_system_link, ANY, HOST_LINK, ANY},
    {check_replaced_compiler, ANY, ANY, ANY},
    {rewrite_host_compiler, ANY, ANY, ANY},
    {rewrite_old_options, ANY, ANY, ANY},
    {rewrite_machine_size, ANY, ANY, ANY},
    {rewrite_absent_options, CUDA_ROUTES, ANY, ANY},
    {rewrite_adopted_flags, ANY, ANY, ANY},
    {rewrite_position_independence, ANY, LINKS, ANY},
    {rewrite_double_alignment, CUDA_ROUTES, ANY, ANY},
    /* -m32 and -m64 are settled, so they are not taken for another CPU's flags. */
    {rewrite_foreign_flags, ANY, ANY, ANY},
    {rewrite_dialect, CUDA_ROUTES, ANY, ANY},
    {rewrite_dependency_flags, CUDA_ROUTES, ANY, ANY},
    /* The phase is final: a host flag -M has become nvcc's. */
    {rewrite_abi_flags, ROUTE_NVCC, ANY, ROLE_CUDA},
    {rewrite_generated_code_flags, CUDA_ROUTES, ANY, ANY},
    {rewrite_fortify, ROUTE_NVCC, ANY, ROLE_CUDA},
    {rewrite_generated_code_warnings, CUDA_ROUTES, ANY, ANY},
    {rewrite_clang_order, ROUTE_CLANG, ANY, ROLE_SOURCE},
    {rewrite_gpus, CUDA_ROUTES, ANY, ANY},
    {rewrite_clang_gpus, ROUTE_CLANG, ANY, ROLE_SOURCE},
    {rewrite_python, ANY, ANY, ANY},
    {rewrite_torch, ANY, ANY, ANY},
    {rewrite_sysroot_paths, ANY, ANY, ANY},
    {rewrite_own_headers, ANY, ANY, ROLE_CXX | ROLE_CUDA},
    {rewrite_cuda_directories, ANY, ANY, ANY},
    {rewrite_absent_headers, ANY, ANY, ROLE_SOURCE},
    {rewrite_run_paths, ANY, LINKS, ANY},
    /* The command's own directories are vetted, so what is found in them may be used. */
    {link_survey, ~ROUTE_HOST, LINKS, ANY},
    {rewrite_static_runtime, ~ROUTE_HOST, LINKS, ANY},
    {rewrite_cuda_libraries, ~ROUTE_HOST, LINKS, ANY},
    {rewrite_own_libraries, GCC_GRAMMAR, HOST_LINK, ANY},
    /* CUDA's directories are in place. The system's go behind them, and the shims ahead of its headers. */
    {rewrite_sysroot, ANY, ANY, ANY},
    {rewrite_sysroot_libraries, ANY, HOST_LINK, ANY},
    {rewrite_sysroot_question, GCC_GRAMMAR, QUERY, ANY},
    {rewrite_linker, ANY, HOST_LINK | QUERY, ANY},
    {rewrite_shims, CUDA_ROUTES, ANY, ROLE_CUDA},
    {rewrite_clang_openmp, ANY, ANY, ANY},
    /* Every library is the one that the linker will take. */
    {link_survey, ANY, ~COMPILES, ANY},
    {check_link_c_library, ANY, HOST_LINK, ANY},
    {check_link_inputs, ANY, ~COMPILES, ANY},
    {rewrite_neighbours, ANY, HOST_LINK, ANY},
    {rewrite_shared_needs, ~ROUTE_HOST, HOST_LINK, ANY},
    {rewrite_newer_versions, ANY, HOST_LINK, ANY},
    {rewrite_link_gpus, CUDA_ROUTES, LINKS, ANY},
    {rewrite_module_visibility, CUDA_ROUTES, LINKS, ANY},
    /* The architectures are final. */
    {rewrite_threads, ROUTE_NVCC, ANY, ROLE_CUDA},
    {0},
};

static const struct row passes_with_objects[] = {{rewrite_device_link, CUDA_ROUTES, LINKS, ANY}, {0}};

static void run_rows(const struct row *row, const struct context *context, struct invocation *invocation)
{
    bool is_gcc = context->called_as != AS_NVCC;
    int route = is_gcc ? GCC_GRAMMAR : (int)context->route;
    /* gcc takes a flag for the linker as an input, so none may be added to a command that has no other. */
    bool is_idle = is_gcc && !invocation_has(invocation, OPT_INPUT, OPT_LIBRARY, OPT_LINKER_FLAG);
    int kind = is_idle || intent_asks_compiler(invocation) ? QUERY : 0;
    for (; row->run; row++)
        if (row->routes & route && (row->inputs == ANY || row->inputs & intent_inputs(invocation)) &&
            (row->phases == ANY || row->phases & (kind ? kind : 1 << invocation->phase)))
            row->run(context, invocation);
}

void rewrite(const struct context *context, struct invocation *invocation)
{
    run_rows(passes, context, invocation);
}

void rewrite_with_objects(const struct context *context, struct invocation *invocation)
{
    run_rows(passes_with_objects, context, invocation);
}
