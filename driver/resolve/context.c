#include "resolve/context.h"

const char *flag_for_board_cpu(const struct context *context, const char *flag)
{
    if (!context->is_cross || !context->compiler->version ||
        !is_one_of(flag, "-mcpu=native -mcpu=native+* -march=native -march=native+* -mtune=native"))
        return NULL;
    EACH_STRING (name, context->target->mcpu) {
        if (!compiler_takes_flag(context->compiler, format("-mcpu=%s", name)))
            continue;
        if (starts_with(flag, "-mtune"))
            return format("-mtune=%.*s", (int)strcspn(name, "+"), name);
        /* On the board, gcc also makes -mcpu of -march=native. */
        return format("-mcpu=%s%s", name, after_marker(flag, "native"));
    }
    return NULL;
}

struct gpu_request *requested_gpus(const struct context *context, const struct invocation *invocation)
{
    bool is_native = equal(invocation_value(invocation, OPT_ARCH), "native");
    return gpu_requests(invocation, context->toolkit->gpus,
                        is_native ? toolkit_native_gpus(context->toolkit) : NULL);
}

struct gpu_request *effective_gpus(const struct context *context, const struct invocation *invocation)
{
    struct gpu_request *requests = requested_gpus(context, invocation);
    if (!requests)
        gpu_request_add_shorthand(&requests, toolkit_default_gpu(context->toolkit));
    return requests;
}

const char *architecture_list_macro(const struct gpu_request *requests)
{
    struct strings list = {0};
    for (int number = 10; number < 1000; number++)
        EACH (const struct gpu_request, request, requests)
            if (request->source.number == number)
                strings_add_once(&list, format("%d0", number));
    return format("__CUDA_ARCH_LIST__=%s", strings_join(list, ","));
}

const char *generated_directory(const struct context *context, struct tree tree, const char *folder,
                                const char *kind)
{
    if (!tree.entries)
        return NULL;
    const char *own = context->directory ? format("%s/%s", context->directory, folder) : NULL;
    return own && tree_is_written(tree, own) ? own : tree_cached(tree, kind);
}
