/* Compiles one CUDA source with clang. One command does it where clang can make the images that were asked
   for; otherwise the steps are those that clang would run itself: PTX, ptxas, fatbinary, the host side. */
#include "backend/clang/lowering.h"
#include "backend/launcher.h"
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/paths.h"
#include "context/gpus.h"

struct job {
    struct plan *plan;
    const struct context *context;
    struct invocation *invocation;
    const char *source;
    const char *output; /* null for standard output */
    const struct gpu_request *requests;
    struct gpu_list *sources; /* the virtual architectures among those */
    struct gpu first_source;
    struct clang_flags flags;
    struct strings *dependencies; /* a file from each side; null if none are wanted */
};

static struct step *add_step(struct job *job, struct strings argv)
{
    struct step *step = plan_add(job->plan, argv);
    step_follow_verbosity(step, job->invocation);
    return step;
}

static const char *real_name(struct gpu gpu)
{
    return gpu_name((struct gpu){GPU_SASS, gpu.number, gpu.suffix});
}

/* With -keep, where nvcc would leave it. */
static const char *intermediate(const struct job *job, const char *ending)
{
    const char *name = format("%s.%s", without_suffix(base_name(job->source)), ending);
    if (!invocation_has(job->invocation, OPT_KEEP, OPT_SAVE_TEMPS))
        return scratch_path(name);
    const char *directory = invocation_value(job->invocation, OPT_KEEP_DIR);
    return directory ? format("%s/%s", directory, name) : name;
}

/* `words` choose the side and the phase. */
static struct step *add_clang(struct job *job, struct strings words, const char *output)
{
    struct strings argv = strings_concat(compiler_argv(job->context->compiler, true), job->flags.clang);
    strings_extend(&argv, words);
    if (job->dependencies) {
        const char *file = scratch_path("side.d");
        bool skips_system = invocation_has(job->invocation, OPT_MM, OPT_MMD);
        strings_add(job->dependencies, file);
        APPEND(&argv, skips_system ? "-MMD" : "-MD", "-MF", file, "-MT", "object");
    }
    APPEND(&argv, "-x", "cuda", job->source, "-o", output ? output : "-");
    struct step *step = add_step(job, argv);
    /* CMake finds the default architecture in what nvcc -v prints. */
    if (step->echo)
        step->echo = format("%s # -arch %s", step->echo, gpu_name(job->first_source));
    return step;
}

static struct step *add_device_side(struct job *job, struct gpu gpu, const char *phase, const char *output)
{
    return add_clang(job, STRINGS("--cuda-device-only", format("--cuda-gpu-arch=%s", real_name(gpu)), phase),
                     output);
}

static struct strings host_side(const struct job *job, const char *phase)
{
    return STRINGS("--cuda-host-only", format("--cuda-gpu-arch=%s", real_name(job->first_source)), phase);
}

static const char *tool(const struct job *job, const char *name)
{
    const char *path = toolkit_tool(job->context->toolkit, name);
    if (!path)
        fail("the toolkit %s has no %s; install all of CUDA's compiler package",
             job->context->toolkit->tree.root, name);
    return path;
}

static struct step *add_ptxas(struct job *job, const char *ptx, struct gpu gpu, const char *output)
{
    struct strings argv =
        STRINGS(tool(job, "ptxas"), format("-m%d", job->context->target->platform.cpu->bits),
                format("-arch=%s", gpu_name(gpu)), ptx, "-o", output ? output : "/dev/stdout");
    if (job->flags.is_relocatable)
        strings_add(&argv, "--compile-only");
    if (job->flags.has_device_debug && !invocation_has(job->invocation, OPT_DOPT))
        APPEND(&argv, "-g", "--dont-merge-basicblocks", "--return-at-end");
    else if (job->flags.has_device_debug || job->flags.has_line_info)
        strings_add(&argv, "-lineinfo");
    strings_extend(&argv, job->flags.ptxas);
    return add_step(job, argv);
}

static struct step *add_fatbin(struct job *job, const char *output)
{
    struct strings argv =
        STRINGS(tool(job, "fatbinary"), format("-%d", job->context->target->platform.cpu->bits),
                format("--create=%s", output ? output : "/dev/stdout"));
    EACH (const struct gpu_list, each, job->sources) {
        const char *ptx = intermediate(job, format("%s.ptx", gpu_name(each->gpu)));
        add_device_side(job, each->gpu, "-S", ptx);
        EACH (const struct gpu_request, request, job->requests) {
            if (!gpu_equal(request->source, each->gpu))
                continue;
            bool is_ptx = request->code.form == GPU_PTX;
            const char *image =
                is_ptx
                    ? ptx
                    : intermediate(job, format("%s.%s.cubin", gpu_name(each->gpu), gpu_name(request->code)));
            if (!is_ptx)
                add_ptxas(job, ptx, request->code, image);
            strings_add(&argv, format("--image3=kind=%s,sm=%s,file=%s", is_ptx ? "ptx" : "elf",
                                      after_marker(gpu_name(request->code), "_"), image));
        }
    }
    if (job->flags.is_relocatable)
        APPEND(&argv, "--cmdline=--compile-only", "--device-c");
    if (job->flags.has_device_debug)
        strings_add(&argv, "-g");
    strings_extend(&argv, job->flags.fatbinary);
    return add_step(job, argv);
}

static bool has_request(const struct job *job, struct gpu code)
{
    EACH (const struct gpu_request, request, job->requests)
        if (gpu_equal(request->code, code))
            return true;
    return false;
}

/* clang makes machine code for each GPU from that GPU's own PTX, and can add that PTX. */
static bool fits_one_command(const struct job *job)
{
    EACH (const struct gpu_request, request, job->requests)
        if (!equal(real_name(request->source), real_name(request->code)) ||
            !has_request(job, (struct gpu){GPU_SASS, request->code.number, request->code.suffix}))
            return false;
    return !invocation_has(job->invocation, OPT_KEEP, OPT_SAVE_TEMPS);
}

static struct step *add_one_command(struct job *job, const char *phase)
{
    const char *sides = launcher_prepare(job->plan, job->context, job->invocation, plan_clang);
    /* The command itself lists only the host side's headers. */
    EACH (const struct gpu_list, each, job->dependencies ? job->sources : NULL)
        add_device_side(job, each->gpu, "-E", scratch_path("device.ii"));
    struct strings words = STRINGS("--no-cuda-include-ptx=all", phase);
    EACH (const struct gpu_request, request, job->requests)
        strings_add(&words, format("--cuda-%s=%s", request->code.form == GPU_PTX ? "include-ptx" : "gpu-arch",
                                   real_name(request->code)));
    EACH_STRING (flag, job->flags.ptxas)
        APPEND(&words, "-Xcuda-ptxas", flag);
    EACH_STRING (flag, job->flags.fatbinary)
        APPEND(&words, "-Xcuda-fatbinary", flag);
    struct step *step = add_clang(job, words, job->output);
    if (sides)
        launcher_wrap(job->context, job->invocation, step, sides);
    return step;
}

static struct step *add_object(struct job *job, const char *phase)
{
    if (fits_one_command(job) && equal(phase, "-c"))
        return add_one_command(job, phase);
    /* Both sides must give a file's static variables the same unique names. */
    strings_add(&job->flags.clang,
                format("-cuid=%s", fingerprint_text(format("%s\n%s", real_path(job->source),
                                                           strings_join(job->flags.clang, " ")))));
    const char *fatbin = intermediate(job, "fatbin");
    add_fatbin(job, fatbin);
    struct strings words = host_side(job, phase);
    APPEND(&words, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", fatbin);
    return add_clang(job, words, job->output);
}

/* -arch=sm_90a also asks for plain compute_90, which counts as the same GPU here. */
static const struct gpu_request *only_request(const struct job *job, const char *option,
                                              bool needs_machine_code)
{
    const struct gpu_request *chosen = NULL;
    EACH (const struct gpu_request, request, job->requests) {
        if (needs_machine_code && request->code.form != GPU_SASS)
            continue;
        if (chosen && (needs_machine_code || chosen->source.number != request->source.number))
            fail("%s writes one file, so it takes one GPU architecture; name just one", option);
        chosen = chosen ? chosen : request;
    }
    if (!chosen)
        fail("%s needs a real architecture, such as -arch=sm_87", option);
    return chosen;
}

static struct step *add_cubin(struct job *job)
{
    const struct gpu_request *request = only_request(job, "-cubin", true);
    const char *ptx = intermediate(job, "ptx");
    add_device_side(job, request->source, "-S", ptx);
    return add_ptxas(job, ptx, request->code, job->output);
}

static struct step *add_both_sides(struct job *job, const char *phase)
{
    bool keeps = equal(phase, "-E") && invocation_has(job->invocation, OPT_KEEP, OPT_SAVE_TEMPS);
    EACH (const struct gpu_list, each, job->sources)
        add_device_side(job, each->gpu, phase,
                        keeps ? intermediate(job, format("%s.cpp1.ii", gpu_name(each->gpu))) : "/dev/null");
    return add_clang(job, host_side(job, phase), keeps ? intermediate(job, "cpp4.ii") : "/dev/null");
}

/* Returns the step that writes the output. */
static struct step *add_phase(struct job *job, enum phase phase)
{
    switch (phase) {
    case PHASE_DEPENDENCIES:
        return add_both_sides(job, "-E");
    case PHASE_SYNTAX_ONLY:
        return add_both_sides(job, "-fsyntax-only");
    case PHASE_PREPROCESS:
        return add_device_side(job, only_request(job, "-E", false)->source, "-E", job->output);
    case PHASE_PTX:
        return add_device_side(job, only_request(job, "-ptx", false)->source, "-S", job->output);
    case PHASE_CUBIN:
        return add_cubin(job);
    case PHASE_FATBIN:
        return add_fatbin(job, job->output);
    default:
        return add_object(job, phase == PHASE_ASSEMBLY ? "-S" : "-c");
    }
}

static void add_dependency_merge(struct job *job, enum phase phase)
{
    const struct invocation *invocation = job->invocation;
    bool is_alone = phase == PHASE_DEPENDENCIES;
    const char *object =
        intent_default_output(invocation, format("%s.o", without_suffix(base_name(job->source))));
    const char *target = invocation_value(invocation, OPT_MT);
    const char *file =
        is_alone ? invocation_value(invocation, OPT_MF) : intent_dependency_file(invocation, job->source);
    file = file ? file : job->output;
    struct strings arguments = STRINGS(
        file ? file : "-", target ? target : escaped(!is_alone && job->output ? job->output : object, " #"),
        invocation_has(invocation, OPT_MP) ? "phony" : "plain");
    struct step *step =
        plan_add_own(job->plan, "merge-dependencies", strings_concat(arguments, *job->dependencies));
    step->finishes = STRINGS(is_alone ? NULL : job->output);
    step_follow_verbosity(step, invocation);
}

void plan_clang(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct job job = {.plan = plan, .context = context, .invocation = invocation};
    job.source = invocation_value(invocation, OPT_INPUT);
    job.output = intent_output(invocation, job.source);
    job.requests = effective_gpus(context, invocation);
    job.first_source = job.requests->source;
    EACH (const struct gpu_request, request, job.requests)
        gpu_list_add(&job.sources, request->source);
    job.flags = lower_for_clang(context, invocation, job.requests);
    enum phase phase = intent_phase(invocation);
    if (phase == PHASE_DEPENDENCIES || intent_dependency_file(invocation, job.source))
        job.dependencies = NEW(struct strings);
    step_add_outputs(add_phase(&job, phase), invocation);
    if (job.dependencies)
        add_dependency_merge(&job, phase);
}
