/* Finds the toolkit, and judges whether it can build for the target. */
#include "base/relatives.h"
#include "passes/link.h"
#include "resolve/resolve.h"
#include "store/parts.h"
#include "store/places.h"
#include "store/sysroots.h"
#include "toolkit/choices.h"

/* The release of the known system's CUDA libraries, for the toolkit `version`; 0 if it is unknown. */
static int system_cuda_for(const struct context *context, int version)
{
    int cuda = context->is_system_known ? context->systems->cuda : 0;
    /* A board can have several releases side by side. */
    int other = cuda && cuda != version && context->sysroot
                    ? sysroot_cuda(context->sysroot, context->target->platform.cpu, version)
                    : 0;
    return other ? other : cuda;
}

/* The release of the known system's libraries or driver, if that is older than `version`; else 0. */
static int system_older_release(const struct context *context, int version)
{
    int cuda = system_cuda_for(context, version);
    int driver = context->is_system_known ? context->systems->driver : 0;
    if (cuda && cuda < version && release_suits(version, cuda))
        return cuda;
    return driver < version ? driver : 0;
}

static const char *system_misfit(const struct context *context, int version, const char *found)
{
    const struct system *system = context->systems;
    int cuda = system_cuda_for(context, version);
    const char *remedy = format("install CUDA %s, and name it with --cross-cuda=DIR if it is not found",
                                version_text(cuda ? cuda : system->driver));
    const struct sysroot *sysroot = context->sysroot;
    const char *source = sysroot && sysroot->driver && sysroot->driver_cuda == system->driver
                             ? format(" (%s)", sysroot->driver)
                             : "";
    if (system->driver && version > system->driver && !release_suits(version, system->driver))
        return format("%s has a driver for CUDA %s%s, but %s"
                      "\n  note: its programs would stop there with cudaErrorInsufficientDriver"
                      "\n  fix: %s",
                      system->description, version_text(system->driver), source, found, remedy);
    /* Whoever names the libraries brings them along. */
    if (!release_suits(version, cuda) && !context->settings.cuda_libs)
        return format("%s has the libraries of CUDA %s, but %s\n  fix: %s", system->description,
                      version_text(cuda), found, remedy);
    return NULL;
}

/* Why that toolkit cannot build for the context's target and system, with the fix; else null. */
static const char *toolkit_misfit(const struct context *context, const struct toolkit *toolkit)
{
    const struct target *target = context->target;
    int version = toolkit->version;
    const char *found = format("%s is CUDA %s", toolkit->tree.root, version_text(version));
    const char *remedy = "name another toolkit with --cross-cuda=DIR";
    if (version < target->cuda_min || (target->cuda_max && version > target->cuda_max))
        return format("%s needs %s, but %s\n  fix: %s", target->name, target_cuda_range(target), found,
                      remedy);
    if (target->platform.cpu->bits == 32 && !release_has(version, HAS_32_BIT_TARGETS))
        return format("%s is a 32-bit target, which needs CUDA 11.8 or older, but %s\n  fix: %s",
                      target->name, found, remedy);
    if (target->gpu.number && toolkit->gpus &&
        !gpu_list_has(toolkit->gpus, toolkit_name_for_gpu(toolkit, target->gpu).number))
        return format("%s has an %s GPU, but %s\n  note: that compiles for %s\n  fix: %s", target->name,
                      gpu_name(target->gpu), found, gpu_list_text(toolkit->gpus), remedy);
    return context->is_system_known ? system_misfit(context, version, found) : NULL;
}

/* Of the system's major release, a toolkit is best with its minor release too, and worst with a newer one. */
enum fit { UNFIT, NEWER, OLDER, EXACT };

static enum fit fit_of(const struct context *context, const struct toolkit *toolkit)
{
    if (!toolkit || !context->target)
        return toolkit ? EXACT : UNFIT;
    if (toolkit_misfit(context, toolkit))
        return UNFIT;
    if (system_older_release(context, toolkit->version))
        return NEWER;
    return system_cuda_for(context, toolkit->version) > toolkit->version ? OLDER : EXACT;
}

/* A toolkit directory of ours leads to the toolkit under it. Only --cross-cuda brings its target along:
   a compiler cache cannot see a variable. */
static const struct toolkit *toolkit_behind(const char *place)
{
    const struct choices *choices = choices_read(place);
    /* In a container of the board's system, that is the board's, and would run emulated. */
    const struct cpu *cpu =
        is_in_foreign_container() ? binary_cpu(is_file(place) ? place : format("%s/bin/nvcc", place)) : NULL;
    if (cpu && cpu != build_platform().cpu)
        return NULL;
    return choices ? choices_toolkit(choices) : toolkit_at(place);
}

static struct strings usual_places(void)
{
    struct strings places = strings_wrapped("", program_directories(), "/nvcc");
    const char *home = environment("HOME");
    strings_add(&places, "/usr/local/cuda");
    strings_extend(&places, paths_matching("/usr/local", "cuda-*"));
    APPEND(&places, "/opt/cuda", "/usr", environment("CONDA_PREFIX"), environment("VIRTUAL_ENV"),
           home ? format("%s/.local", home) : NULL);
    return places;
}

/* Null if none is installed. If none can serve, it is the first that was found. */
static const struct toolkit *search_toolkit(struct context *context)
{
    const struct toolkit *fetched = context->fetched.toolkit ? toolkit_at(context->fetched.toolkit) : NULL;
    if (fit_of(context, fetched) != UNFIT)
        return fetched;
    const struct toolkit *best = NULL;
    const char *passed_over = NULL;
    EACH_STRING (variable, STRINGS("CUDA_HOME", "CUDA_PATH")) {
        const char *place = environment(variable);
        const struct toolkit *toolkit = place ? toolkit_behind(place) : NULL;
        if (place && !toolkit && !best && !is_in_foreign_container())
            warn("%s is %s, which has no nvcc; looking elsewhere", variable, place);
        if (fit_of(context, toolkit) != UNFIT) {
            context->toolkit_loss = passed_over;
            return toolkit;
        }
        if (toolkit && !best) {
            best = toolkit;
            passed_over = format("%s is CUDA %s", variable, version_text(toolkit->version));
        }
    }
    enum fit best_fit = UNFIT;
    EACH_STRING (place, usual_places()) {
        const struct toolkit *toolkit =
            best_fit != EXACT && path_exists(place) ? toolkit_behind(place) : NULL;
        enum fit fit = fit_of(context, toolkit);
        if (fit > best_fit || !best) {
            best = toolkit;
            best_fit = fit;
        }
    }
    context->toolkit_loss = best_fit == UNFIT ? NULL : passed_over;
    return best;
}

/* Debian's profile holds absolute paths, so a tree that is unpacked elsewhere needs another. */
static const char *runnable_nvcc(const struct toolkit *toolkit)
{
    if (toolkit->tree.layout != LAYOUT_DEBIAN || equal(toolkit->tree.root, "/usr"))
        return toolkit->nvcc;
    struct tree view = {0};
    toolkit_view_add(&view, toolkit, ".");
    return toolkit_view_nvcc(tree_cached(view, "toolkits"));
}

/* The parser needs the toolkit, so only a target that is named can have a say in its choice. What is wrong
   with the sysroot is left for resolve_sysroot() to report. */
static void find_fetched(struct context *context)
{
    if (context->settings.target || context->settings.prefix)
        find_named_target(context);
    if (context->target) {
        find_sysroot(context, context->settings.sysroot);
        find_known_system(context);
        context->fetched = fetched_files_of(context);
    }
    if (context->settings.sysroot)
        strings_add(&context->sources, sysroot_record_file(context->settings.sysroot));
    if (context->fetched.cuda)
        strings_add(&context->sources, store_record_file(fetched_name(context)));
}

/* The user's own toolkit may be of another release than these were fetched for. */
static void add_fetched_libraries(struct context *context)
{
    struct fetched_files *fetched = &context->fetched;
    if (context->toolkit->version != fetched->cuda)
        fetched->runtime = NULL;
    if (!release_suits(context->toolkit->version, fetched->cuda))
        fetched->libraries = NO_STRINGS;
    context->toolkit = toolkit_with(context->toolkit, fetched->libraries);
}

struct context *context_open(const struct command_line *line)
{
    struct context *context = BOXED(struct context, .given = &line->settings, .settings = line->settings,
                                    .variables_read = line->variables_read);
    const char *named = line->settings.cuda;
    const struct choices *choices = named ? choices_read_renewed(named) : NULL;
    if (choices)
        context->toolkit = choices_toolkit(choices);
    else if (named)
        context->toolkit = toolkit_at(named);
    if (named && !context->toolkit)
        fail("no nvcc in --cross-cuda=%s\n  fix: name the directory that holds bin/nvcc", named);

    if (choices && context_load_choices(context, choices)) {
        context_use_directory(context, choices->directory);
        context->fetched.cuda = context->toolkit->version;
    } else {
        find_fetched(context);
        context->toolkit = named ? context->toolkit : search_toolkit(context);
        context->nvcc = context->toolkit ? runnable_nvcc(context->toolkit) : NULL;
    }
    if (context->toolkit)
        add_fetched_libraries(context);
    /* One cache is enough, and sccache's server would wait for itself. */
    if (context->settings.launcher && !context->settings.toolkit && caller_named("ccache* sccache*"))
        context->settings.launcher = NULL;
    return context;
}

const char *toolkit_obstacle(const struct context *context)
{
    if (!context->toolkit)
        return format("no CUDA toolkit in CUDA_HOME, CUDA_PATH, PATH, /usr/local/cuda*, /opt/cuda or /usr"
                      "\n  fix: get one with: %sapt install nvidia-cuda-toolkit, or pip install "
                      "nvidia-cuda-nvcc nvidia-cuda-cccl"
                      "\n  fix: or name one with --cross-cuda=DIR",
                      fetch_or(context, "toolkit"));
    const char *misfit = context->target ? toolkit_misfit(context, context->toolkit) : NULL;
    return misfit ? with_fetch(misfit, context, "toolkit") : NULL;
}

static void settle_release(struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    const char *release = version_text(toolkit->version);
    if (context->toolkit_loss)
        warn("%s, which cannot build for %s; using CUDA %s in %s", context->toolkit_loss,
             context->settings.target, release, toolkit->tree.root);
    if (!context->is_system_known)
        return;
    int older = system_older_release(context, toolkit->version);
    if (older)
        warn("the toolkit is CUDA %s, and %s has %s"
             "\n  note: its PTX will not load there, and functions added since are missing"
             "\n  fix: use CUDA %s to be safe%s",
             release, context->systems->description, version_text(older), version_text(older),
             with_fetch("", context, "toolkit"));
    struct system *system = COPY(struct system, context->systems);
    system->cuda = system_cuda_for(context, toolkit->version);
    context->systems = system;
}

static void follow_gpu_name(struct context *context)
{
    struct target *target = COPY(struct target, context->target);
    target->gpu = toolkit_name_for_gpu(context->toolkit, target->gpu);
    context->target = target;
}

const char *resolve_toolkit(struct context *context, struct invocation *invocation)
{
    if (context->toolkit && !toolkit_misfit(context, context->toolkit))
        follow_gpu_name(context);
    link_survey(context, invocation);
    context->uses_cuda = link_uses_cuda(context, invocation);
    const char *obstacle = context->uses_cuda ? toolkit_obstacle(context) : NULL;
    if (context->uses_cuda && context->toolkit && !obstacle)
        settle_release(context);
    return obstacle;
}

const char *resolve_runtime(struct context *context, struct invocation *invocation)
{
    if (!context->uses_cuda || context->called_as != AS_NVCC || context->target->platform.os != OS_MUSL ||
        invocation->phase != PHASE_LINK || is_one_of(invocation_value(invocation, OPT_CUDART), "shared none"))
        return NULL;
    return format("NVIDIA's CUDA runtime needs glibc, and %s has musl"
                  "\n  fix: link with -cudart shared, and run the program under a glibc compatibility layer "
                  "such as gcompat",
                  context->target->name);
}
