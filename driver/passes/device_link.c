/* The GPU code of a link: which architectures it is linked for, and the ids of its modules. */
#include "cmdline/options_file.h"
#include "passes/cuda_library.h"
#include "passes/passes.h"

struct device_code {
    const struct object *object;
    bool is_pending;  /* relocatable, and no device link among the inputs covers it */
    bool is_optional; /* a member that is linked only if something refers to it */
    struct device_code *prev, *next;
};

static bool is_pending(const struct object *object, struct table *registered)
{
    EACH_STRING (module, object->awaited)
        if (!table_has(registered, module))
            return object->relocatable;
    return false;
}

/* nvlink checks a cubin itself, but passes over a fatbin with no code that fits. */
static struct device_code *fatbin_file(const char *path)
{
    const struct object *object = ends_with(path, ".fatbin") ? object_read(path, READ_USES) : NULL;
    if (!object || object->is_damaged || !object->gpus)
        return NULL;
    return BOXED(struct device_code, .object = object, .is_pending = true);
}

/* Leaves out CUDA's own libraries, and shared ones. */
static struct device_code *device_code_in(const struct context *context, const struct invocation *invocation)
{
    const struct link_file *files = invocation->link->files;
    struct table *registered = NULL;
    EACH (const struct link_file, file, files)
        EACH (const struct object, object, file->objects)
            EACH_STRING (module, object->registered)
                table_add(&registered, module, NULL);

    struct device_code *list = NULL;
    EACH (const struct link_file, file, files) {
        EACH (const struct object, object, file->objects) {
            if (!object->gpus || toolkit_owns_library(context->toolkit, library_name(file->binary->path)))
                continue;
            struct device_code *code = BOXED(struct device_code, .object = object);
            code->is_pending = is_pending(object, registered);
            code->is_optional = file->binary->is_archive && !file->is_whole;
            DL_APPEND(list, code);
        }
    }
    EACH_ITEM (item, invocation) {
        struct device_code *code = item_is_input(item, ROLE_GPU_CODE) ? fatbin_file(item->value) : NULL;
        if (code)
            DL_APPEND(list, code);
    }
    return list;
}

static bool runs_device_link(const struct invocation *invocation)
{
    return intent_links(invocation) && !invocation_has(invocation, OPT_NO_DEVICE_LINK) &&
           !equal(invocation_value(invocation, OPT_CUDART), "none");
}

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

/* A link that names no architecture takes those of its objects. nvcc would take its default, warn, and
   leave the kernels out. */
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

/* Keeps a link to the architectures that its objects, and the device runtime they use, really have. */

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
static bool has_no_code_for(const struct device_link *link, const struct device_code *code, struct gpu gpu)
{
    return code->is_pending && link->is_linking_devices && !gpu_list_links(code->object->gpus, gpu);
}

static const struct object *object_without(struct device_link *link, struct gpu gpu)
{
    EACH (const struct device_code, code, link->code) {
        if (!has_no_code_for(link, code, gpu))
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
    return format("the code uses the device runtime (dynamic parallelism)"
                  "\n  note: %s has no code for %s, only %s",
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
            if (code->is_optional && has_no_code_for(&link, code, each->gpu))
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
        refuse(context->settings.allow, CHECK_GPU_CODE, "%s\n  fix: %s", reasons.at[0], remedy);
        return;
    }
    struct gpu_request *kept = NULL;
    EACH (const struct gpu_request, request, requests)
        if (!gpu_list_has(dropped, request->code.number))
            gpu_request_add(&kept, request->source, request->code);
    invocation_warn(invocation, "dropping %s from the link: %s", gpu_list_text(dropped), reasons.at[0]);
    gpu_requests_store(invocation, kept);
}

/* Each -rdc object calls a function of the device link's that is named after its module id. In a reproducible
   build that id comes from the source's text, so two copies of a source share it. */

static bool has_modules(const struct invocation *invocation)
{
    EACH (const struct link_file, file, invocation->link->files)
        EACH (const struct object, object, file->objects)
            if (object->awaited.count)
                return true;
    return intent_inputs(invocation) & ROLE_CUDA && intent_is_relocatable(invocation);
}

/* One library would call another's function of that name, and the kernels of both would stay unregistered. */
void rewrite_module_visibility(const struct context *context, struct invocation *invocation)
{
    (void)context;
    if (!intent_is_reproducible(invocation) || !invocation_has(invocation, OPT_SHARED, OPT_DLINK) ||
        invocation_find_flag(invocation, "-fvisibility=hidden -fvisibility=internal") ||
        !has_modules(invocation))
        return;
    invocation_note(invocation,
                    "-fvisibility=protected for nvcc's stub: another library may have the same module");
    invocation_add(invocation, OPT_HOST_FLAG, "-fvisibility=protected")->hidden_from = ROLE_SOURCE;
}

void check_module_ids(const struct context *context, struct invocation *invocation)
{
    (void)context;
    if (invocation_has(invocation, OPT_NO_DEVICE_LINK))
        return;
    struct table *owners = NULL;
    EACH (const struct link_file, file, invocation->link->files) {
        if (!file->objects || file->binary->is_archive)
            continue;
        const char *path = file->binary->path;
        EACH_STRING (module, file->objects->awaited)
            if (!table_add(&owners, module, (void *)path) && !same_file(path, table_get(owners, module)))
                fail("%s and %s have one module id, being compiles of the same source"
                     "\n  fix: link one of them, or give each its own -frandom-seed",
                     (const char *)table_get(owners, module), path);
    }
}
