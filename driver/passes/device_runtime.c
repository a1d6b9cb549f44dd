#include "passes/cuda_library.h"
#include "probe/cache.h"

/* The oldest PTX that has a device runtime, so that every ptxas takes it for every GPU. */
static const char caller[] =
    ".version 3.1\n.target sm_35\n.address_size BITS\n"
    ".extern .func (.param .b32 error) FUNCTION();\n"
    ".visible .entry caller() { .param .b32 error; call (error), FUNCTION, (); ret; }\n";

struct gpu_list *device_runtime_gpus(const struct context *context)
{
    struct gpu_list *gpus = NULL;
    EACH (const struct object, object, binary_read(context->cuda.device_runtime, READ_USES)->objects)
        EACH (const struct gpu_list, each, object->gpus)
            gpu_list_add(&gpus, each->gpu);
    return gpus;
}

struct strings nvlink_argv(const struct context *context, struct gpu gpu)
{
    const char *nvlink = toolkit_tool(context->toolkit, "nvlink");
    const struct cpu *cpu = context->target->platform.cpu;
    return nvlink ? STRINGS(nvlink, format("-m%d", cpu->bits), format("--arch=%s", gpu_name(gpu)),
                            format("-cpu-arch=%s", cpu->nvlink))
                  : NO_STRINGS;
}

/* Links a kernel that calls the runtime. Null if there is no ptxas that can make one. */
static const char *trial_link(const struct context *context, struct strings nvlink, struct gpu gpu,
                              const char *directory)
{
    const char *ptxas = toolkit_tool(context->toolkit, "ptxas");
    const char *bits = format("%d", context->target->platform.cpu->bits);
    const char *function =
        release_has(context->toolkit->version, HAS_CDP_2) ? "__cudaCDP2GetLastError" : "cudaGetLastError";
    const char *text = replace_all(replace_all(caller, "BITS", bits), "FUNCTION", function);
    const char *source = format("%s/caller.ptx", directory);
    const char *cubin = format("%s/caller.cubin", directory);
    struct strings assemble =
        STRINGS(ptxas, "-c", format("-m%s", bits), format("-arch=%s", gpu_name(gpu)), source, "-o", cubin);
    if (!ptxas || !write_file(source, text, strlen(text), 0600) ||
        command_capture(assemble, "", NO_TIME_LIMIT).status != 0)
        return NULL;
    APPEND(&nvlink, cubin, context->cuda.device_runtime, "-o", format("%s/linked.cubin", directory));
    int status = command_capture(nvlink, "", NO_TIME_LIMIT).status;
    return status == 0 ? "yes" : "no";
}

/* Which neighbour's code nvlink takes for a GPU changes between releases: 13.2 has some for sm_87, and 13.0
   none. */
bool device_runtime_links(const struct context *context, int number)
{
    const char *library = context->cuda.device_runtime;
    struct gpu gpu = {GPU_SASS, number, 0};
    struct strings nvlink = library ? nvlink_argv(context, gpu) : NO_STRINGS;
    if (!nvlink.count || gpu_list_has(device_runtime_gpus(context), number))
        return library != NULL;
    const char *key = format("device runtime\n%s\n%s", shell_words(nvlink), library);
    const char *recalled = cache_get_text(key);
    if (recalled)
        return !equal(recalled, "no");
    /* --cross-explain takes whatever stays in the scratch directory for a part of the plan. */
    const char *directory = directory_of(scratch_path("trial"));
    const char *answer = trial_link(context, nvlink, gpu, directory);
    remove_tree(directory);
    if (answer)
        cache_put_text(key, answer, STRINGS(nvlink.at[0], library));
    return !equal(answer, "no");
}
