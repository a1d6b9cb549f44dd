/* Compiles one CUDA source with clang. Each side goes from the source to LLVM IR, through a step of ours that
   changes what no flag can, and on to code. ptxas and fatbinary pack the device's for the host side to
   embed. */
#include "backend/clang/lowering.h"
#include "backend/clang/steps.h"
#include "backend/launcher.h"
#include "cmdline/prefix_map.h"

struct compile {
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

static struct step *add_step(struct compile *compile, struct strings argv)
{
    struct step *step = plan_add(compile->plan, argv);
    step_follow_verbosity(step, compile->invocation);
    return step;
}

static void add_own_step(struct compile *compile, struct strings arguments)
{
    step_follow_verbosity(plan_add_own(compile->plan, arguments.at[0], strings_after(arguments, 1)),
                          compile->invocation);
}

static const char *real_name(struct gpu gpu)
{
    return gpu_name((struct gpu){GPU_SASS, gpu.number, gpu.suffix});
}

/* With -keep, where nvcc would leave it. */
static const char *intermediate(const struct compile *compile, const char *ending)
{
    const char *name = format("%s.%s", without_suffix(base_name(compile->readable)), ending);
    if (!invocation_has(compile->invocation, OPT_KEEP, OPT_SAVE_TEMPS))
        return scratch_path(name);
    const char *directory = invocation_value(compile->invocation, OPT_KEEP_DIR);
    return directory ? format("%s/%s", directory, name) : name;
}

/* `side` has all of that side's flags, and `words` the phase. */
static struct step *add_front_end(struct compile *compile, struct strings side, struct strings words,
                                  const char *output)
{
    struct strings argv = strings_concat(compiler_argv(compile->context->compiler, true), side);
    strings_extend(&argv, words);
    if (compile->dependencies) {
        const char *file = scratch_path("side.d");
        bool skips_system = invocation_has(compile->invocation, OPT_MM, OPT_MMD);
        strings_add(compile->dependencies, file);
        APPEND(&argv, skips_system ? "-MMD" : "-MD", "-MF", file, "-MT", "object");
    }
    APPEND(&argv, "-x", "cuda", compile->readable, "-o", output ? output : "-");
    struct step *step = add_step(compile, argv);
    /* CMake finds the default architecture in what nvcc -v prints. */
    if (step->echo)
        step->echo = format("%s # -arch %s", step->echo, gpu_name(compile->first_source));
    return step;
}

static struct step *add_device_side(struct compile *compile, struct gpu gpu, struct strings words,
                                    const char *output)
{
    struct strings side = STRINGS("--cuda-device-only", format("--cuda-gpu-arch=%s", real_name(gpu)));
    return add_front_end(compile, strings_concat(side, device_side_flags(&compile->flags)), words, output);
}

static struct step *add_host_side(struct compile *compile, struct strings words, const char *output)
{
    struct strings side =
        STRINGS("--cuda-host-only", format("--cuda-gpu-arch=%s", real_name(compile->first_source)));
    return add_front_end(compile, strings_concat(side, host_side_flags(&compile->flags)), words, output);
}

static struct strings to_plain_ir(const struct compile *compile)
{
    /* Before clang 20, the driver keeps -cuid from a compile of the host side alone. */
    const char *id = format("-cuid=%s", compile->id);
    return STRINGS(id, "-Xclang", id, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes");
}

static struct step *add_ptx(struct compile *compile, struct gpu gpu, const char *output)
{
    const char *ir = intermediate(compile, format("%s.ll", gpu_name(gpu)));
    compile->device_ir = compile->device_ir ? compile->device_ir : ir;
    add_device_side(compile, gpu, to_plain_ir(compile), ir);
    const char *id = compile->flags.is_relocatable ? format("-cuid=%s", compile->id) : NULL;
    add_own_step(compile, strings_concat(STRINGS("edit-device", ir, id), compile->flags.device_edits));

    bool is_64_bit = compile->context->target->platform.cpu->bits == 64;
    struct strings clang = STRINGS(compile->context->compiler->path,
                                   format("--target=%s-nvidia-cuda", is_64_bit ? "nvptx64" : "nvptx"),
                                   format("-march=%s", real_name(gpu)));
    strings_extend(&clang, compile->flags.device_code);
    if (!compile->flags.has_device_debug) {
        const char *optimised = intermediate(compile, format("%s.optimised.ll", gpu_name(gpu)));
        add_step(compile, strings_concat(clang, STRINGS("-S", "-emit-llvm", ir, "-o", optimised)));
        add_own_step(compile, STRINGS("tune-device", optimised));
        APPEND(&clang, "-Xclang", "-disable-llvm-passes");
        ir = optimised;
    }
    compile->final_ir = ir;
    return add_step(compile, strings_concat(clang, STRINGS("-S", ir, "-o", output ? output : "-")));
}

static const char *tool(const struct compile *compile, const char *name)
{
    const char *path = toolkit_tool(compile->context->toolkit, name);
    if (!path)
        fail("the toolkit %s has no %s\n  fix: install all of CUDA's compiler package",
             compile->context->toolkit->tree.root, name);
    return path;
}

static struct step *add_ptxas(struct compile *compile, const char *ptx, struct gpu gpu, const char *output)
{
    struct strings argv =
        STRINGS(tool(compile, "ptxas"), format("-m%d", compile->context->target->platform.cpu->bits),
                format("-arch=%s", gpu_name(gpu)), ptx, "-o", output ? output : "/dev/stdout");
    return add_step(compile, strings_concat(strings_concat(argv, compile->flags.jit), compile->flags.ptxas));
}

static const char *image_flag(const struct compile *compile, struct gpu code, const char *file)
{
    if (!release_has(compile->context->toolkit->version, HAS_IMAGE3))
        return format("--image=profile=%s,file=%s", gpu_name(code), file);
    return format("--image3=kind=%s,sm=%s,file=%s", code.form == GPU_PTX ? "ptx" : "elf",
                  after_marker(gpu_name(code), "_"), file);
}

static struct step *add_fatbin(struct compile *compile, const char *output)
{
    struct strings argv =
        STRINGS(tool(compile, "fatbinary"), format("-%d", compile->context->target->platform.cpu->bits),
                format("--create=%s", output ? output : "/dev/stdout"));
    EACH (const struct gpu_list, each, compile->sources) {
        const char *ptx = intermediate(compile, format("%s.ptx", gpu_name(each->gpu)));
        add_ptx(compile, each->gpu, ptx);
        EACH (const struct gpu_request, request, compile->requests) {
            if (!gpu_equal(request->source, each->gpu))
                continue;
            bool is_ptx = request->code.form == GPU_PTX;
            const char *image = is_ptx ? ptx
                                       : intermediate(compile, format("%s.%s.cubin", gpu_name(each->gpu),
                                                                      gpu_name(request->code)));
            if (!is_ptx)
                add_ptxas(compile, ptx, request->code, image);
            strings_add(&argv, image_flag(compile, request->code, image));
        }
    }
    if (compile->flags.jit.count)
        strings_add(&argv, format("--cmdline=%s", strings_join(compile->flags.jit, " ")));
    return add_step(compile, strings_concat(argv, compile->flags.fatbinary));
}

static struct step *add_object(struct compile *compile, const char *phase)
{
    const char *fatbin = intermediate(compile, "fatbin");
    const char *ir = intermediate(compile, "host.ll");
    add_fatbin(compile, fatbin);
    add_host_side(compile,
                  strings_concat(to_plain_ir(compile),
                                 STRINGS("-Xclang", "-fcuda-include-gpubinary", "-Xclang", fatbin)),
                  ir);
    struct strings edit =
        strings_concat(STRINGS("edit-host", ir, compile->device_ir, format("-cuid=%s", compile->id),
                               format("final=%s", compile->final_ir)),
                       compile->flags.host_edits);
    if (compile->output &&
        invocation_find_flag(compile->invocation, "--coverage -coverage -ftest-coverage -fprofile-arcs"))
        strings_add(&edit, format("coverage=%s", without_suffix(absolute_path(compile->output))));
    add_own_step(compile, edit);
    struct strings argv =
        strings_concat(compiler_argv(compile->context->compiler, true), compile->flags.host_code);
    return add_step(compile,
                    strings_concat(argv, STRINGS(phase, ir, "-o", compile->output ? compile->output : "-")));
}

/* -arch=sm_90a also asks for plain compute_90, which counts as the same GPU here. */
static const struct gpu_request *only_request(const struct compile *compile, const char *option,
                                              bool needs_machine_code)
{
    const struct gpu_request *chosen = NULL;
    EACH (const struct gpu_request, request, compile->requests) {
        if (needs_machine_code && request->code.form != GPU_SASS)
            continue;
        if (chosen && (needs_machine_code || chosen->source.number != request->source.number))
            fail("%s writes one file, so it takes one GPU architecture\n  fix: name just one", option);
        chosen = chosen ? chosen : request;
    }
    if (!chosen)
        fail("%s needs a real architecture, such as -arch=sm_87", option);
    return chosen;
}

static struct step *add_cubin(struct compile *compile)
{
    const struct gpu_request *request = only_request(compile, "-cubin", true);
    const char *ptx = intermediate(compile, "ptx");
    add_ptx(compile, request->source, ptx);
    return add_ptxas(compile, ptx, request->code, compile->output);
}

static struct step *add_both_sides(struct compile *compile, const char *phase)
{
    bool keeps = equal(phase, "-E") && invocation_has(compile->invocation, OPT_KEEP, OPT_SAVE_TEMPS);
    EACH (const struct gpu_list, each, compile->sources)
        add_device_side(compile, each->gpu, STRINGS(phase),
                        keeps ? intermediate(compile, format("%s.cpp1.ii", gpu_name(each->gpu)))
                              : "/dev/null");
    return add_host_side(compile, STRINGS(phase), keeps ? intermediate(compile, "cpp4.ii") : "/dev/null");
}

/* On a hit none of the steps runs, so the dependencies are listed before them. */
static struct step *add_cached_object(struct compile *compile, const char *sides)
{
    if (compile->dependencies)
        add_both_sides(compile, "-E");
    struct compile inner = *compile;
    inner.plan = NEW(struct plan);
    inner.dependencies = NULL;
    add_object(&inner, "-c");
    struct step *step =
        plan_as_one_compile(compile->plan, compile->context->compiler, inner.plan, compile->output);
    launcher_wrap(compile->context, compile->invocation, step, sides);
    step_follow_verbosity(step, compile->invocation);
    return step;
}

/* Returns the step that writes the output. */
static struct step *add_phase(struct compile *compile, enum phase phase)
{
    switch (phase) {
    case PHASE_DEPENDENCIES:
        return add_both_sides(compile, "-E");
    case PHASE_SYNTAX_ONLY:
        return add_both_sides(compile, "-fsyntax-only");
    case PHASE_PREPROCESS:
        return add_device_side(compile, only_request(compile, "-E", false)->source, STRINGS("-E"),
                               compile->output);
    case PHASE_PTX:
        return add_ptx(compile, only_request(compile, "-ptx", false)->source, compile->output);
    case PHASE_CUBIN:
        return add_cubin(compile);
    case PHASE_FATBIN:
        return add_fatbin(compile, compile->output);
    case PHASE_ASSEMBLY:
        return add_object(compile, "-S");
    default:
        break;
    }
    const char *sides =
        compile->output ? launcher_prepare(compile->plan, compile->context, compile->invocation, plan_clang)
                        : NULL;
    return sides ? add_cached_object(compile, sides) : add_object(compile, "-c");
}

static void add_dependency_merge(struct compile *compile, enum phase phase)
{
    const struct invocation *invocation = compile->invocation;
    bool is_alone = phase == PHASE_DEPENDENCIES;
    const char *object =
        intent_default_output(invocation, format("%s.o", without_suffix(base_name(compile->source))));
    const char *target = invocation_value(invocation, OPT_MT);
    const char *file =
        is_alone ? invocation_value(invocation, OPT_MF) : intent_dependency_file(invocation, compile->source);
    file = file ? file : compile->output;
    struct strings arguments =
        STRINGS(file ? file : "-",
                target ? target : escaped(!is_alone && compile->output ? compile->output : object, " #"),
                invocation_has(invocation, OPT_MP) ? "phony" : "plain");
    struct step *step =
        plan_add_own(compile->plan, "merge-dependencies", strings_concat(arguments, *compile->dependencies));
    step->finishes = STRINGS(is_alone ? NULL : compile->output);
    step_follow_verbosity(step, invocation);
}

/* Standard input, a pipe or the like. */
static void copy_passing_source(struct compile *compile)
{
    if (!equal(compile->source, "-") &&
        (is_file(compile->source) || is_directory(compile->source) || !path_exists(compile->source)))
        return;
    compile->readable = scratch_path("stdin.cu");
    add_own_step(compile, STRINGS("save-source", compile->source, compile->readable));
    compile->id = fingerprint_text(
        format("%s\n%s", compile->id, compile->output ? absolute_path(compile->output) : ""));
    compile->flags.source =
        strings_concat(STRINGS("-iquote", directory_of(compile->source)), compile->flags.source);
}

void plan_clang(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct compile compile = {.plan = plan, .context = context, .invocation = invocation};
    compile.source = compile.readable = invocation_value(invocation, OPT_INPUT);
    compile.output = intent_output(invocation, compile.source);
    compile.requests = effective_gpus(context, invocation);
    compile.first_source = compile.requests->source;
    EACH (const struct gpu_request, request, compile.requests)
        gpu_list_add(&compile.sources, request->source);
    compile.flags = lower_for_clang(context, invocation, compile.requests);
    /* The flags hold paths, which a build with a prefix map wants out of its objects. */
    struct strings maps = prefix_maps(invocation);
    compile.id = fingerprint_text(
        format("%s\n%s", path_mapped(maps, real_path(compile.source)),
               maps.count ? mapped_identity(invocation) : strings_join(compile.flags.source, " ")));
    copy_passing_source(&compile);
    enum phase phase = invocation->phase;
    if (phase == PHASE_DEPENDENCIES || intent_dependency_file(invocation, compile.source))
        compile.dependencies = NEW(struct strings);
    step_add_outputs(add_phase(&compile, phase), invocation);
    if (compile.dependencies)
        add_dependency_merge(&compile, phase);
}
