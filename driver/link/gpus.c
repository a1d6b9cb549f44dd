/* A link that names no architecture takes those of its objects. nvcc would take its default, warn, and
   leave the kernels out. */
#include "context/gpus.h"
#include "link/device_code.h"
#include "link/passes.h"

static bool all_serve(const struct device_code *list, struct gpu gpu)
{
    EACH (const struct device_code, code, list)
        if (code->is_pending && !code->is_optional && !gpu_list_links(code->object->gpus, gpu))
            return false;
    return true;
}

/* An object's machine code, or what it can be made from if it has none. */
static void add_candidates(struct gpu_list **candidates, const struct gpu_list *gpus)
{
    bool has_machine_code = false;
    EACH (const struct gpu_list, each, gpus)
        has_machine_code |= each->gpu.form == GPU_SASS;
    EACH (const struct gpu_list, each, gpus)
        if ((each->gpu.form == GPU_SASS || (!has_machine_code && each->gpu.form != GPU_UNKNOWN)) &&
            !gpu_list_has(*candidates, each->gpu.number))
            gpu_list_add(candidates, (struct gpu){GPU_SASS, each->gpu.number, each->gpu.suffix});
}

static struct gpu_list *candidates_in(const struct device_code *list, bool are_optional)
{
    struct gpu_list *candidates = NULL;
    EACH (const struct device_code, code, list)
        if (code->is_pending && code->is_optional == are_optional)
            add_candidates(&candidates, code->object->gpus);
    return candidates;
}

void rewrite_link_gpus(const struct context *context, struct invocation *invocation)
{
    if (!runs_device_link(invocation) || requested_gpus(context, invocation))
        return;
    const struct device_code *list = device_code_in(context, invocation);
    struct gpu_list *candidates = candidates_in(list, false);
    /* Archives decide only if no plain object does. Their members may not be linked at all, so sources that
       cannot call into them keep the default too. */
    if (!candidates && (candidates = candidates_in(list, true)) && intent_inputs(invocation) & ROLE_CUDA &&
        !intent_is_relocatable(invocation))
        gpu_list_add(&candidates, toolkit_default_gpu(context->toolkit));

    struct gpu_list *shared = NULL;
    struct gpu_request *requests = NULL;
    EACH (const struct gpu_list, each, candidates)
        if (all_serve(list, each->gpu)) {
            gpu_list_add(&shared, each->gpu);
            gpu_request_add(&requests, each->gpu, each->gpu);
        }
    if (!shared || (!shared->next && gpu_equal(shared->gpu, toolkit_default_gpu(context->toolkit))))
        return;
    /* With the PTX that -arch, or no option at all, would have given the sources. */
    EACH (const struct gpu_list, each, shared)
        if (!shared->next || gpu_equal(each->gpu, toolkit_default_gpu(context->toolkit)))
            gpu_request_add_shorthand(&requests, each->gpu);
    invocation_note(invocation, "linking for %s, which the objects hold", gpu_list_text(shared));
    gpu_requests_store(invocation, requests);
}
