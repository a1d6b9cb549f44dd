#include "context/gpus.h"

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
