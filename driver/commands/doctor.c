/* --cross-doctor: what a target needs and what was found, then a trial build. */
#include "commands/commands.h"
#include "passes/cuda_library.h"
#include "resolve/compiler_search.h"
#include "resolve/resolve.h"
#include "run/board.h"
#include "run/run.h"
#include "store/sysroots.h"

static const char trial_program[] =
    "extern \"C\" int printf(const char *, ...);\n"
    "#define TRY(call) if (cudaError_t e = call) return printf(\"%s: %s\\n\", #call, cudaGetErrorString(e)), "
    "1\n"
    "__global__ void twice(float *p) { *p *= 2; }\n"
    "int main() {\n"
    "    int driver = 0, runtime = 0; float value = 21, *p; cudaDeviceProp gpu;\n"
    "    cudaDriverGetVersion(&driver); cudaRuntimeGetVersion(&runtime);\n"
    "    printf(\"driver %d, runtime %d\\n\", driver, runtime);\n"
    "    TRY(cudaGetDeviceProperties(&gpu, 0)); printf(\"%s, sm_%d%d\\n\", gpu.name, gpu.major, gpu.minor);\n"
    "    TRY(cudaMalloc(&p, 4)); TRY(cudaMemcpy(p, &value, 4, cudaMemcpyHostToDevice));\n"
    "    twice<<<1, 1>>>(p); TRY(cudaGetLastError()); TRY(cudaMemcpy(&value, p, 4, "
    "cudaMemcpyDeviceToHost));\n"
    "    return printf(\"the kernel made %g of 21\\n\", value), value != 42;\n"
    "}\n";

enum mark { OK, NOTE, MISSING };

/* With no text, it has no row. */
struct finding {
    enum mark mark;
    const char *text;
};

#define FINDING(mark, ...) ((struct finding){mark, format(__VA_ARGS__)})

static struct finding show_target(const struct context *context)
{
    const struct target *target = context->target;
    struct strings facts =
        STRINGS(platform_text(target->platform), target->gpu.number ? gpu_name(target->gpu) : NULL,
                *target_cuda_range(target) ? target_cuda_range(target) : NULL);
    return FINDING(OK, "%s: %s", target->name, strings_join(facts, ", "));
}

static struct finding show_sysroot(const struct context *context)
{
    const struct sysroot *sysroot = context->sysroot;
    if (!sysroot || !sysroot->driver)
        return (struct finding){OK, sysroot ? sysroot->root : NULL};
    return FINDING(OK, "%s, with a driver for CUDA %s", sysroot->root, version_text(sysroot->driver_cuda));
}

static struct finding show_system(const struct context *context)
{
    const struct system *system = context->systems;
    if (!system)
        return (struct finding){0};
    if (context->is_system_known)
        return FINDING(OK, "%s: %s", system->description, system_facts(system));
    struct strings suited = {0};
    EACH (const struct system, each, system)
        if (!context->toolkit || release_suits(context->toolkit->version, each->cuda))
            strings_add(&suited, each->name);
    return FINDING(NOTE, "not named; it is one of %s, and this toolkit is for %s. Name it as %s@SYSTEM",
                   systems_names(system), suited.count ? strings_join(suited, ", ") : "none of them",
                   context->target->name);
}

static struct finding show_toolkit(const struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    return FINDING(OK, "CUDA %s.%d in %s", version_text(toolkit->version), toolkit->build,
                   toolkit->tree.root);
}

static struct finding show_known_fault(const struct context *context)
{
    if (!context->toolkit || !release_has(context->toolkit->version, MISCOMPILES_SWIZZLES))
        return (struct finding){0};
    return (struct finding){NOTE, "nvcc 10.1 is reported to miscompile a branch between two inlined device "
                                  "functions that swizzle a uchar4"
                                  "\n  fix: mark them __inline__, or use CUDA 10.2"};
}

static struct finding show_compiler(const struct context *context)
{
    const char *text = compiler_text(context->compiler);
    if (!has_newer_cxx_library(context, context->compiler))
        return (struct finding){OK, text};
    int gcc = VERSION_MAJOR(context->systems->gcc);
    return FINDING(NOTE,
                   "%s, whose C++ may need more than the system's libstdc++ of gcc %d"
                   "\n  fix: install gcc %d, or pass --cross-sysroot=DIR%s",
                   text, gcc, gcc, with_fetch("", context, "compiler"));
}

static struct finding show_libc(const struct context *context)
{
    if (!context->linker)
        return (struct finding){0};
    if (uses_sysroot_libc(context))
        return (struct finding){OK, context->sysroot->libc ? context->sysroot->libc : "the sysroot's"};
    int glibc = context->compiler->glibc;
    if (has_newer_glibc(context))
        return FINDING(NOTE,
                       "glibc %s, newer than the board's %s"
                       "\n  fix: take the board's own with --cross-fetch "
                       "--cross-from=HOST, or pass --cross-sysroot=DIR%s",
                       version_text(glibc), version_text(newest_glibc(context)),
                       with_fetch("", context, "libc"));
    return (struct finding){OK, glibc ? format("glibc %s", version_text(glibc)) : "the compiler's own"};
}

static struct finding show_libraries(const struct context *context)
{
    if (!context->toolkit || context->cuda.runtime_directory)
        return (struct finding){OK, context->cuda.runtime_directory};
    if (can_import_libraries(context))
        return FINDING(NOTE, "none, so import libraries stand in\n  fix: %s",
                       cuda_libraries_advice(context, "cudart"));
    return FINDING(MISSING, "none, so only objects can be built\n  fix: %s",
                   cuda_libraries_advice(context, "cudart"));
}

static struct finding show_device_runtime(const struct context *context)
{
    if (!context->cuda.device_runtime)
        return (struct finding){NOTE, context->toolkit ? "none, so no dynamic parallelism" : NULL};
    const struct gpu_list *gpus = device_runtime_gpus(context);
    struct gpu board = context->target->gpu;
    if (!board.number || gpu_list_has(gpus, board.number))
        return (struct finding){OK, gpu_list_text(gpus)};
    if (device_runtime_links(context, board.number))
        return FINDING(OK, "%s, which nvlink takes for %s", gpu_list_text(gpus), gpu_name(board));
    return FINDING(NOTE, "%s, so no dynamic parallelism on %s\n  fix: %s", gpu_list_text(gpus),
                   gpu_name(board), cuda_libraries_advice(context, "cudart"));
}

/* Only a note if it is missing: the chosen backend does without it. */
static struct finding show_clang(const struct context *context)
{
    struct search search = {.context = context, .takes_any_version = true};
    const struct compiler *clang =
        context->toolkit && !context->prefers_clang ? search_cuda_clang(&search) : NULL;
    return clang && !search.missing ? (struct finding){OK, compiler_text(clang)}
                                    : (struct finding){NOTE, search.missing};
}

static struct finding show_shims(const struct context *context)
{
    struct strings names = {0};
    EACH_STRING (shim, context->target->shims) {
        if (!is_directory(shim_directory(shim)))
            return FINDING(MISSING,
                           "%s is missing\n  fix: keep bin/ and share/ of the installed tree together",
                           shim_directory(shim));
        strings_add(&names, base_name(shim));
    }
    return (struct finding){OK, names.count ? strings_join(names, " ") : "none"};
}

static struct finding build_trial(const struct context *context, const struct command_line *line,
                                  const char *source, bool enters)
{
    const char *program = without_suffix(source);
    struct settings settings = line->settings;
    settings.toolkit = settings.on = NULL;
    struct strings words =
        strings_concat(settings_words(&settings), enters ? STRINGS("--cross-enter", "nvcc") : NO_STRINGS);
    strings_extend(&words, line->words);
    struct captured result = command_capture_own(strings_concat(words, STRINGS(source, "-o", program)));
    if (result.status != 0)
        return FINDING(MISSING, "it failed:\n%s", trimmed(result.text));
    const struct cpu *cpu = binary_cpu(program);
    return (struct finding){cpu == context->target->platform.cpu ? OK : MISSING,
                            format("compiled and linked a program for %s", cpu ? cpu->name : "no CPU")};
}

/* Each is shown after its step. The one with the step's title gives way to what that found missing. */
static const struct {
    resolver *step;
    const char *title;
    struct finding (*show)(const struct context *);
} rows[] = {
    {resolve_target, "target", show_target},
    {resolve_sysroot, "sysroot", show_sysroot},
    {resolve_sysroot, "system", show_system},
    {resolve_toolkit, "toolkit", show_toolkit},
    {resolve_toolkit, "known fault", show_known_fault},
    {resolve_compiler, "compiler", show_compiler},
    {resolve_compiler, "libc", show_libc},
    {resolve_cuda_files, "CUDA libraries", show_libraries},
    {resolve_cuda_files, "device runtime", show_device_runtime},
    {resolve_cuda_files, "clang", show_clang},
    {resolve_cuda_files, "shims", show_shims},
};

/* Returns false if the finding stops a build. */
static bool report(const char *title, struct finding finding)
{
    static const char *const marks[] = {[OK] = "ok", [NOTE] = "note", [MISSING] = "MISSING"};
    if (finding.text)
        printf("%-8s%-16s%s\n", marks[finding.mark], title,
               replace_all(finding.text, "\n  ", format("\n%24s", "")));
    fflush(stdout);
    return finding.mark != MISSING;
}

static void report_entering(struct context *context)
{
    struct twins twins = {0};
    const char *obstacle = entering_report(context, &twins);
    report("entering",
           obstacle ? (struct finding){NOTE, obstacle} : (struct finding){OK, "the sysroot can be entered"});
    if (!obstacle && target_is_foreign(context->target))
        report("twins",
               twins.packages.count
                   ? (struct finding){OK, strings_join(twins.packages, " ")}
                   : (struct finding){
                         NOTE, "none, so all programs run emulated\n  fix: get them with --cross-fetch"});
    EACH_STRING (remark, twins.remarks)
        report("twins", (struct finding){NOTE, remark});
    EACH_STRING (shortfall, twins.shortfalls)
        report("emulated", (struct finding){NOTE, shortfall});
}

/* It has no name of a host or a user, so that it can go into a bug report. */
static bool report_board(const struct context *context, const struct command_line *line, const char *program)
{
    const struct board *board = board_connect(context);
    report("nvcc-cross", (struct finding){OK, NVCC_CROSS_VERSION});
    EACH_STRING (key, STRINGS("model", "compatible", "l4t", "system", "kernel", "glibc", "page-size"))
        report(format("its %s", key), (struct finding){OK, board_fact(board, key)});
    struct strings words = strings_concat(settings_words(&line->settings), STRINGS("--cross-run", program));
    /* Its folder has nothing else to send. */
    struct captured result = chdir(directory_of(program)) == 0 ? command_capture_own(words)
                                                               : (struct captured){1, strerror(errno)};
    return report("trial run", (struct finding){result.status ? MISSING : OK,
                                                replace_all(trimmed(result.text), "\n", "\n  ")});
}

int run_doctor(const struct command_line *line)
{
    container_lend_loader();
    struct context *context = context_open(line);
    struct invocation *invocation = context_parse(context, line->words);
    invocation_add(invocation, OPT_INPUT, "trial.cu")->role = ROLE_CUDA;
    bool is_sound = true;
    bool must_enter = false;
    for (const struct need *need = needs; need->meet; need++) {
        const char *missing = need->title ? need->meet(context, invocation) : NULL;
        struct finding lack = {MISSING, missing};
        if (missing && need->meet == resolve_compiler && !line->words.count && sysroots_compiler(context)) {
            must_enter = true;
            lack = FINDING(NOTE, "only --cross-enter can build, with the sysroot's gcc\n  note: %s", missing);
        }
        for (size_t i = 0; i < COUNT(rows); i++)
            if (rows[i].step == need->meet)
                is_sound &=
                    report(rows[i].title,
                           missing && equal(rows[i].title, need->title) ? lack : rows[i].show(context));
    }
    if (context_root(context))
        report_entering(context);
    const char *source = scratch_file("trial.cu", trial_program);
    if (!is_sound || !report("trial build", build_trial(context, line, source, must_enter)))
        fail("%s cannot be built for until what is MISSING above is there", context->target->name);
    if (line->settings.on && !report_board(context, line, without_suffix(source)))
        fail("a kernel does not run on the board\n  note: the lines above can go into a bug report as they "
             "are");
    return 0;
}
