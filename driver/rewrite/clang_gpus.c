/* A toolkit can have GPUs that are newer than clang. ptxas makes their code from the PTX of an older one. */
#include "base/diag.h"
#include "context/gpus.h"
#include "probe/cache.h"
#include "rewrite/passes.h"

/* Null if it does not say. */
static struct gpu_list *gpus_of_clang(const struct compiler *clang)
{
    struct strings argv = STRINGS(clang->path, "--target=nvptx64", "--print-supported-cpus");
    struct gpu_list *gpus = NULL;
    struct gpu gpu;
    EACH_STRING (word, strings_split(probe_run(argv, "", NULL).text, BLANKS))
        if (gpu_parse(word, &gpu))
            gpu_list_add(&gpus, gpu);
    return gpus;
}

/* The newest virtual architecture, up to `wanted`, that both tools have; else `wanted`. */
static struct gpu nearest(struct gpu wanted, const struct gpu_list *known, const struct toolkit *toolkit)
{
    if (gpu_list_has(known, wanted.number))
        return wanted;
    struct gpu best = {GPU_PTX, 0, 0};
    EACH (const struct gpu_list, each, toolkit->gpus)
        if (each->gpu.number < wanted.number && each->gpu.number > best.number &&
            gpu_list_has(known, each->gpu.number))
            best.number = each->gpu.number;
    return best.number ? best : wanted;
}

void rewrite_clang_gpus(const struct context *context, struct invocation *invocation)
{
    const struct gpu_request *given = requested_gpus(context, invocation);
    const struct gpu_list *known = given ? gpus_of_clang(context->compiler) : NULL;
    struct gpu_request *requests = NULL;
    struct strings changes = {0};
    EACH (const struct gpu_request, request, given) {
        struct gpu source = nearest(request->source, known, context->toolkit);
        bool is_changed = source.number != request->source.number;
        if (is_changed && request->source.suffix)
            fail(
                "%s has no %s, and no older GPU has its features; use a newer clang, or --cross-backend=nvcc",
                compiler_text(context->compiler), gpu_name(request->source));
        if (is_changed)
            strings_add_once(&changes,
                             format("%s in place of %s", gpu_name(source), gpu_name(request->source)));
        gpu_request_add(&requests, source,
                        is_changed && request->code.form == GPU_PTX ? source : request->code);
    }
    if (!changes.count)
        return;
    (intent_inputs(invocation) & ROLE_CUDA ? invocation_warn : invocation_note)(
        invocation, "compiling by way of %s, which this clang lacks; __CUDA_ARCH__ is the older one's",
        strings_join(changes, " and "));
    gpu_requests_store(invocation, requests);
}
