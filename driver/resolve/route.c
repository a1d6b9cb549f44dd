/* Decides whether a command needs nvcc at all, or is one for the host compiler alone. */
#include "base/paths.h"
#include "base/process.h"
#include "cmdline/intent.h"
#include "resolve/resolve.h"

enum { MOST_PROBE_ARGUMENTS = 1000 };

/* A C or C++ source that is linked in the same command shows its need for the runtime by what it includes. */
static bool sources_include_cuda(const struct context *context, const struct invocation *invocation)
{
    struct strings argv = strings_concat(compiler_argv(context->compiler, false), context->libc_flags);
    const char *cccl = cccl_directory(context->cuda.include);
    /* With -MG, a header that only a later pass would make findable is listed all the same. */
    APPEND(&argv, "-M", "-MG", "-w", format("-I%s", context->cuda.include),
           cccl ? format("-I%s", cccl) : NULL);
    EACH_ITEM (item, invocation) {
        if (item_include_directory(item) || item_is_flag(item, "-D* -U* -include*") ||
            item_is(item, OPT_DEFINE, OPT_UNDEFINE, OPT_PRE_INCLUDE, OPT_STD))
            item_append_for_gcc(item, &argv);
        else if (item_is_input(item, ROLE_SOURCE) && is_file(item->value))
            APPEND(&argv, "-x", item->language ? item->language : "none", item->value);
    }
    /* Past what one probe can take, linking the runtime is the safe answer. */
    if (argv.count > MOST_PROBE_ARGUMENTS)
        return true;
    const char *headers = command_capture(argv, "", NO_TIME_LIMIT).text;
    return strstr(headers, "cuda_runtime") || strstr(headers, "cuda_profiler_api.h");
}

static bool is_host_only(const struct context *context, const struct invocation *invocation)
{
    unsigned inputs = intent_inputs(invocation);
    if (intent_asks_compiler(invocation))
        return true;
    if (inputs & ROLE_UNKNOWN || intent_has_treatment(invocation, TREAT_NEEDS_NVCC) ||
        (!inputs && !invocation_has(invocation, OPT_LIBRARY)) || context->uses_cuda)
        return false;
    /* Beside nvcc's own options, a C++ source may count on nvcc's macros. */
    if (!intent_links(invocation))
        return !intent_has_treatment(invocation, TREAT_UNUSED) || !context->toolkit;
    if (is_one_of(invocation_value(invocation, OPT_CUDART), "static shared"))
        return false;
    return !(inputs & ROLE_SOURCE && context->toolkit && sources_include_cuda(context, invocation));
}

const char *resolve_route(struct context *context, struct invocation *invocation)
{
    context->route = is_host_only(context, invocation) ? ROUTE_HOST
                     : context->prefers_clang          ? ROUTE_CLANG
                                                       : ROUTE_NVCC;
    if (context->route == ROUTE_HOST)
        return NULL;
    const char *obstacle = toolkit_obstacle(context);
    return obstacle ? obstacle : resolve_runtime(context, invocation);
}
