/* Keeps a link to the architectures that its objects, and the device runtime they use, really have. */
#include "base/cleanup.h"
#include "base/process.h"
#include "cmdline/options_file.h"
#include "context/gpus.h"
#include "link/cuda_library.h"
#include "link/device_code.h"
#include "link/device_runtime.h"
#include "link/passes.h"

struct device_link {
    const struct context *context;
    const struct link *host;
    const struct device_code *code;
    bool is_linking_devices;
    struct table *reached; /* worked out only when a member is in doubt */
};

static struct device_link device_link_of(const struct context *context, const struct invocation *invocation)
{
    return (struct device_link){context, invocation->link, device_code_in(context, invocation),
                                runs_device_link(invocation), NULL};
}

/* Finished code is judged in the file that the link writes. */
static bool is_lacking(const struct device_link *link, const struct device_code *code, struct gpu gpu)
{
    return code->is_pending && link->is_linking_devices && !gpu_list_links(code->object->gpus, gpu);
}

static const struct object *object_without(struct device_link *link, struct gpu gpu)
{
    EACH (const struct device_code, code, link->code) {
        if (!is_lacking(link, code, gpu))
            continue;
        if (code->is_optional && !link->reached)
            link->reached = link_reached(link->host);
        if (!code->is_optional || table_has(link->reached, code->object->name))
            return code->object;
    }
    return NULL;
}

/* GPU code is compressed, so nvlink is asked: does a trial link without libcudadevrt.a miss its functions? */
static bool uses_device_runtime(const struct device_link *link, struct gpu gpu)
{
    bool has_pending = false;
    EACH (const struct device_code, code, link->code)
        has_pending |= code->is_pending;
    struct strings argv = nvlink_argv(link->context, gpu);
    if (!has_pending || !link->is_linking_devices || !argv.count)
        return false;
    struct strings inputs = {0};
    EACH (const struct link_file, file, link->host->files)
        if (file->objects && !strstr(file->binary->path, "libcudadevrt"))
            strings_add(&inputs, file->binary->path);
    APPEND(&argv, "-optf", options_file_write(inputs), "-o", scratch_path("trial.cubin"));
    const char *complaints = command_capture(argv, "", NO_TIME_LIMIT).text;
    return strstr(complaints, "reference to 'cuda") || strstr(complaints, "reference to '__cuda");
}

/* Why the link cannot have code for that GPU, with what to do if it is the only one; null if it can. */
static const char *obstacle(struct device_link *link, struct gpu gpu, const char **remedy)
{
    const struct context *context = link->context;
    const struct object *object = object_without(link, gpu);
    if (object) {
        *remedy = context->target->gpu.number ? format("compile it again for %s", context->target->name)
                                              : "compile and link with the same -arch";
        return format("%s has no code for %s, only %s", object->name, gpu_name(gpu),
                      gpu_list_text(object->gpus));
    }
    if (gpu.form != GPU_SASS || device_runtime_links(context, gpu.number) || !uses_device_runtime(link, gpu))
        return NULL;
    *remedy = cuda_libraries_advice(context, "cudadevrt");
    if (!context->cuda.device_runtime)
        return format("dynamic parallelism needs libcudadevrt.a, which no import library can replace, and "
                      "there is none for %s",
                      context->target->name);
    *remedy = format("build for one of those, or %s", *remedy);
    return format(
        "the code uses the device runtime (dynamic parallelism), but %s has no code for %s, only %s",
        context->cuda.device_runtime, gpu_name(gpu), gpu_list_text(device_runtime_gpus(context)));
}

/* PTX beside machine code is not linked here, so it follows that code's fate. */
static struct gpu_list *linked_gpus(const struct gpu_request *requests)
{
    struct gpu_list *gpus = NULL;
    for (int is_last_resort = 0; is_last_resort < 2 && !gpus; is_last_resort++)
        EACH (const struct gpu_request, request, requests)
            if ((request->code.form != GPU_PTX || is_last_resort) &&
                !gpu_list_has(gpus, request->code.number))
                gpu_list_add(&gpus, (struct gpu){is_last_resort ? GPU_PTX : GPU_SASS, request->code.number,
                                                 request->code.suffix});
    return gpus;
}

bool device_link_needs_objects(const struct context *context, const struct invocation *invocation)
{
    if (!intent_links(invocation) || invocation_has(invocation, OPT_DRYRUN))
        return false;
    struct device_link link = device_link_of(context, invocation);
    bool makes_pending =
        link.is_linking_devices && intent_inputs(invocation) & ROLE_CUDA && intent_is_relocatable(invocation);
    EACH (const struct gpu_list, each, linked_gpus(effective_gpus(context, invocation))) {
        if (makes_pending && !device_runtime_links(context, each->gpu.number))
            return true;
        EACH (const struct device_code, code, link.code)
            if (code->is_optional && is_lacking(&link, code, each->gpu))
                return true;
    }
    return false;
}

void rewrite_device_link(const struct context *context, struct invocation *invocation)
{
    struct device_link link = device_link_of(context, invocation);
    if (!link.code)
        return;
    const struct gpu_request *requests = effective_gpus(context, invocation);
    struct gpu_list *dropped = NULL;
    struct strings reasons = {0};
    const char *remedy = NULL;
    bool is_any_left = false;
    EACH (const struct gpu_list, each, linked_gpus(requests)) {
        const char *reason = obstacle(&link, each->gpu, &remedy);
        is_any_left |= !reason;
        if (reason) {
            gpu_list_add(&dropped, each->gpu);
            strings_add(&reasons, reason);
        }
    }
    if (!dropped)
        return;
    if (!is_any_left) {
        refuse(context->settings.allow, CHECK_GPU_CODE, "%s; %s", reasons.at[0], remedy);
        return;
    }
    struct gpu_request *kept = NULL;
    EACH (const struct gpu_request, request, requests)
        if (!gpu_list_has(dropped, request->code.number))
            gpu_request_add(&kept, request->source, request->code);
    invocation_warn(invocation, "dropping %s from the link: %s", gpu_list_text(dropped), reasons.at[0]);
    gpu_requests_store(invocation, kept);
}
