/* Compiles one CUDA source with clang. Each side goes from the source to LLVM IR, through a step of ours that
   mends what no flag can, and on to code. ptxas and fatbinary pack the device's for the host side to
   embed. */
#include "backend/clang/cached.h"
#include "backend/clang/lowering.h"
#include "backend/launcher.h"
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/prefix_map.h"
#include "context/gpus.h"
#include "target/release.h"

struct job {
    struct plan *plan;
    const struct context *context;
    struct invocation *invocation;
    const char *source;
    const char *readable; /* the source, or a copy if it can be read only once */
    const char *output;   /* null for standard output */
    const struct gpu_request *requests;
    struct gpu_list *sources; /* the virtual architectures among those */
    struct gpu first_source;
    struct clang_flags flags;
    const char *id;               /* tells its static names from those of every other object */
    const char *device_ir;        /* of the first architecture */
    const char *final_ir;         /* of the last, as optimised */
    struct strings *dependencies; /* a file from each side; null if none are wanted */
};

static struct step *add_step(struct job *job, struct strings argv)
{
    struct step *step = plan_add(job->plan, argv);
    step_follow_verbosity(step, job->invocation);
    return step;
}

static void add_own_step(struct job *job, struct strings arguments)
{
    step_follow_verbosity(plan_add_own(job->plan, "clang", arguments), job->invocation);
}

static const char *real_name(struct gpu gpu)
{
    return gpu_name((struct gpu){GPU_SASS, gpu.number, gpu.suffix});
}

/* With -keep, where nvcc would leave it. */
static const char *intermediate(const struct job *job, const char *ending)
{
    const char *name = format("%s.%s", without_suffix(base_name(job->readable)), ending);
    if (!invocation_has(job->invocation, OPT_KEEP, OPT_SAVE_TEMPS))
        return scratch_path(name);
    const char *directory = invocation_value(job->invocation, OPT_KEEP_DIR);
    return directory ? format("%s/%s", directory, name) : name;
}

/* `side` goes before the command's flags, and `words` after them. */
static struct step *add_front_end(struct job *job, struct strings side, struct strings words,
                                  const char *output)
{
    struct strings argv = strings_concat(compiler_argv(job->context->compiler, true), side);
    strings_extend(&argv, job->flags.source);
    strings_extend(&argv, words);
    if (job->dependencies) {
        const char *file = scratch_path("side.d");
        bool skips_system = invocation_has(job->invocation, OPT_MM, OPT_MMD);
        strings_add(job->dependencies, file);
        APPEND(&argv, skips_system ? "-MMD" : "-MD", "-MF", file, "-MT", "object");
    }
    APPEND(&argv, "-x", "cuda", job->readable, "-o", output ? output : "-");
    struct step *step = add_step(job, argv);
    /* CMake finds the default architecture in what nvcc -v prints. */
    if (step->echo)
        step->echo = format("%s # -arch %s", step->echo, gpu_name(job->first_source));
    return step;
}

static struct step *add_device_side(struct job *job, struct gpu gpu, struct strings words, const char *output)
{
    struct strings side = STRINGS("--cuda-device-only", format("--cuda-gpu-arch=%s", real_name(gpu)));
    return add_front_end(job, strings_concat(side, job->flags.device_source), words, output);
}

static struct step *add_host_side(struct job *job, struct strings words, const char *output)
{
    struct strings side =
        STRINGS("--cuda-host-only", format("--cuda-gpu-arch=%s", real_name(job->first_source)));
    return add_front_end(job, side, words, output);
}

static struct strings to_plain_ir(const struct job *job)
{
    return STRINGS(format("-cuid=%s", job->id), "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes");
}

static struct step *add_ptx(struct job *job, struct gpu gpu, const char *output)
{
    const char *ir = intermediate(job, format("%s.ll", gpu_name(gpu)));
    job->device_ir = job->device_ir ? job->device_ir : ir;
    add_device_side(job, gpu, to_plain_ir(job), ir);
    const char *id = job->flags.is_relocatable ? format("-cuid=%s", job->id) : NULL;
    add_own_step(job, strings_concat(STRINGS("mend-device", ir, id), job->flags.device_mends));

    bool is_64_bit = job->context->target->platform.cpu->bits == 64;
    struct strings clang = STRINGS(job->context->compiler->path,
                                   format("--target=%s-nvidia-cuda", is_64_bit ? "nvptx64" : "nvptx"),
                                   format("-march=%s", real_name(gpu)));
    strings_extend(&clang, job->flags.device_code);
    if (!job->flags.has_device_debug) {
        const char *optimised = intermediate(job, format("%s.optimised.ll", gpu_name(gpu)));
        add_step(job, strings_concat(clang, STRINGS("-S", "-emit-llvm", ir, "-o", optimised)));
        add_own_step(job, STRINGS("tune-device", optimised));
        APPEND(&clang, "-Xclang", "-disable-llvm-passes");
        ir = optimised;
    }
    job->final_ir = ir;
    return add_step(job, strings_concat(clang, STRINGS("-S", ir, "-o", output ? output : "-")));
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
    return add_step(job, strings_concat(strings_concat(argv, job->flags.jit), job->flags.ptxas));
}

static const char *image_flag(const struct job *job, struct gpu code, const char *file)
{
    if (!release_has(job->context->toolkit->version, HAS_IMAGE3))
        return format("--image=profile=%s,file=%s", gpu_name(code), file);
    return format("--image3=kind=%s,sm=%s,file=%s", code.form == GPU_PTX ? "ptx" : "elf",
                  after_marker(gpu_name(code), "_"), file);
}

static struct step *add_fatbin(struct job *job, const char *output)
{
    struct strings argv =
        STRINGS(tool(job, "fatbinary"), format("-%d", job->context->target->platform.cpu->bits),
                format("--create=%s", output ? output : "/dev/stdout"));
    EACH (const struct gpu_list, each, job->sources) {
        const char *ptx = intermediate(job, format("%s.ptx", gpu_name(each->gpu)));
        add_ptx(job, each->gpu, ptx);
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
            strings_add(&argv, image_flag(job, request->code, image));
        }
    }
    if (job->flags.jit.count)
        strings_add(&argv, format("--cmdline=%s", strings_join(job->flags.jit, " ")));
    return add_step(job, strings_concat(argv, job->flags.fatbinary));
}

static struct step *add_object(struct job *job, const char *phase)
{
    const char *fatbin = intermediate(job, "fatbin");
    const char *ir = intermediate(job, "host.ll");
    add_fatbin(job, fatbin);
    add_host_side(
        job,
        strings_concat(to_plain_ir(job), STRINGS("-Xclang", "-fcuda-include-gpubinary", "-Xclang", fatbin)),
        ir);
    struct strings mend = strings_concat(STRINGS("mend-host", ir, job->device_ir, format("-cuid=%s", job->id),
                                                 format("final=%s", job->final_ir)),
                                         job->flags.host_mends);
    if (job->output &&
        invocation_find_flag(job->invocation, "--coverage -coverage -ftest-coverage -fprofile-arcs"))
        strings_add(&mend, format("coverage=%s", without_suffix(absolute_path(job->output))));
    add_own_step(job, mend);
    struct strings argv = strings_concat(compiler_argv(job->context->compiler, true), job->flags.host_code);
    return add_step(job, strings_concat(argv, STRINGS(phase, ir, "-o", job->output ? job->output : "-")));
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
    add_ptx(job, request->source, ptx);
    return add_ptxas(job, ptx, request->code, job->output);
}

static struct step *add_both_sides(struct job *job, const char *phase)
{
    bool keeps = equal(phase, "-E") && invocation_has(job->invocation, OPT_KEEP, OPT_SAVE_TEMPS);
    EACH (const struct gpu_list, each, job->sources)
        add_device_side(job, each->gpu, STRINGS(phase),
                        keeps ? intermediate(job, format("%s.cpp1.ii", gpu_name(each->gpu))) : "/dev/null");
    return add_host_side(job, STRINGS(phase), keeps ? intermediate(job, "cpp4.ii") : "/dev/null");
}

/* On a hit none of the steps runs, so the dependencies are listed before them. */
static struct step *add_cached_object(struct job *job, const char *sides)
{
    if (job->dependencies)
        add_both_sides(job, "-E");
    struct job inner = *job;
    inner.plan = NEW(struct plan);
    inner.dependencies = NULL;
    add_object(&inner, "-c");
    struct step *step = plan_as_one_compile(job->plan, job->context->compiler, inner.plan, job->output);
    launcher_wrap(job->context, job->invocation, step, sides);
    step_follow_verbosity(step, job->invocation);
    return step;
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
        return add_device_side(job, only_request(job, "-E", false)->source, STRINGS("-E"), job->output);
    case PHASE_PTX:
        return add_ptx(job, only_request(job, "-ptx", false)->source, job->output);
    case PHASE_CUBIN:
        return add_cubin(job);
    case PHASE_FATBIN:
        return add_fatbin(job, job->output);
    case PHASE_ASSEMBLY:
        return add_object(job, "-S");
    default:
        break;
    }
    const char *sides =
        job->output ? launcher_prepare(job->plan, job->context, job->invocation, plan_clang) : NULL;
    return sides ? add_cached_object(job, sides) : add_object(job, "-c");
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

/* Standard input, a pipe or the like. */
static void copy_passing_source(struct job *job)
{
    if (!equal(job->source, "-") &&
        (is_file(job->source) || is_directory(job->source) || !path_exists(job->source)))
        return;
    job->readable = scratch_path("stdin.cu");
    add_own_step(job, STRINGS("save-source", job->source, job->readable));
    job->id = fingerprint_text(format("%s\n%s", job->id, job->output ? absolute_path(job->output) : ""));
    job->flags.source = strings_concat(STRINGS("-iquote", directory_of(job->source)), job->flags.source);
}

void plan_clang(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct job job = {.plan = plan, .context = context, .invocation = invocation};
    job.source = job.readable = invocation_value(invocation, OPT_INPUT);
    job.output = intent_output(invocation, job.source);
    job.requests = effective_gpus(context, invocation);
    job.first_source = job.requests->source;
    EACH (const struct gpu_request, request, job.requests)
        gpu_list_add(&job.sources, request->source);
    job.flags = lower_for_clang(context, invocation, job.requests);
    /* The flags hold paths, which a build with a prefix map wants out of its objects. */
    struct strings maps = prefix_maps(invocation);
    job.id = fingerprint_text(
        format("%s\n%s", path_mapped(maps, real_path(job.source)),
               maps.count ? mapped_identity(invocation) : strings_join(job.flags.source, " ")));
    copy_passing_source(&job);
    enum phase phase = intent_phase(invocation);
    if (phase == PHASE_DEPENDENCIES || intent_dependency_file(invocation, job.source))
        job.dependencies = NEW(struct strings);
    step_add_outputs(add_phase(&job, phase), invocation);
    if (job.dependencies)
        add_dependency_merge(&job, phase);
}
