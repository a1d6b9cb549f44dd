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
