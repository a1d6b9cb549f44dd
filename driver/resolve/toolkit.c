/* Finds the toolkit, and judges whether it can serve the target. */
#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "cmdline/intent.h"
#include "generate/toolkit_view.h"
#include "link/link.h"
#include "probe/caller.h"
#include "resolve/resolve.h"
#include "target/release.h"

/* A toolkit directory of ours leads to the toolkit under it. Only --cross-cuda brings its target along:
   a compiler cache cannot see a variable. */
static const struct toolkit *toolkit_behind(const char *place)
{
    const struct frozen *frozen = frozen_read(place);
    return frozen ? frozen_toolkit(frozen) : toolkit_at(place);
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

static const struct toolkit *find_toolkit(void)
{
    const struct toolkit *toolkit = NULL;
    EACH_STRING (variable, STRINGS("CUDA_HOME", "CUDA_PATH")) {
        const char *place = environment(variable);
        if (place && (toolkit = toolkit_behind(place)))
            return toolkit;
        if (place)
            warn("%s is %s, which has no nvcc; looking elsewhere", variable, place);
    }
    EACH_STRING (place, usual_places())
        toolkit = toolkit || !path_exists(place) ? toolkit : toolkit_behind(place);
    return toolkit;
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

struct context *context_open(const struct command_line *line)
{
    struct context *context =
        BOXED(struct context, .settings = line->settings, .variables_read = line->variables_read);
    const char *named = line->settings.cuda;
    const struct frozen *frozen = named ? frozen_read(named) : NULL;
    if (frozen)
        context->toolkit = frozen_toolkit(frozen);
    else
        context->toolkit = named ? toolkit_at(named) : find_toolkit();
    if (named && !context->toolkit)
        fail("no nvcc in --cross-cuda=%s; name the directory that holds bin/nvcc", named);

    if (frozen && frozen_thaw(frozen, &context->settings)) {
        context->frozen = frozen;
        context->nvcc = toolkit_view_nvcc(frozen->directory);
    } else if (context->toolkit) {
        context->nvcc = runnable_nvcc(context->toolkit);
    }
    /* One cache is enough, and sccache's server would wait for itself. */
    if (context->settings.launcher && !context->settings.toolkit && caller_named("ccache* sccache*"))
        context->settings.launcher = NULL;
    return context;
}

const char *toolkit_obstacle(const struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    const struct target *target = context->target;
    const struct sysroot *sysroot = context->sysroot;
    if (!toolkit)
        return "no CUDA toolkit in CUDA_HOME, CUDA_PATH, PATH, /usr/local/cuda*, /opt/cuda or /usr; name one "
               "with --cross-cuda=DIR, or get one with: apt install nvidia-cuda-toolkit, or pip install "
               "nvidia-cuda-nvcc nvidia-cuda-cccl";
    if (!target)
        return NULL;
    int version = toolkit->version;
    const char *found = format("%s is CUDA %s", toolkit->tree.root, version_text(version));
    const char *remedy = "name another toolkit with --cross-cuda=DIR";
    if (version < target->cuda_min || (target->cuda_max && version > target->cuda_max))
        return format("%s needs %s, but %s; %s", target->name, target_cuda_range(target), found, remedy);
    if (target->platform.cpu->bits == 32 && !release_has(version, HAS_32_BIT_TARGETS))
        return format("%s is a 32-bit target, which needs CUDA 11.8 or older, but %s; %s", target->name,
                      found, remedy);
    if (target->gpu.number && toolkit->gpus && !gpu_list_has(toolkit->gpus, target->gpu.number))
        return format("%s has an %s GPU, but %s, which compiles for %s; %s", target->name,
                      gpu_name(target->gpu), found, gpu_list_text(toolkit->gpus), remedy);
    if (sysroot && sysroot->driver && version > sysroot->driver_cuda &&
        !release_suits(version, sysroot->driver_cuda))
        return format(
            "the driver in the sysroot (%s) supports CUDA %s, and programs from CUDA %s would stop with "
            "cudaErrorInsufficientDriver; name an older toolkit with --cross-cuda, or upgrade the board",
            sysroot->driver, version_text(sysroot->driver_cuda), version_text(version));
    return NULL;
}

const char *resolve_toolkit(struct context *context, struct invocation *invocation)
{
    link_survey(context, invocation);
    context->uses_cuda = link_uses_cuda(context, invocation);
    return context->uses_cuda ? toolkit_obstacle(context) : NULL;
}

const char *resolve_runtime(struct context *context, struct invocation *invocation)
{
    if (!context->uses_cuda || context->target->platform.os != OS_MUSL ||
        intent_phase(invocation) != PHASE_LINK ||
        is_one_of(invocation_value(invocation, OPT_CUDART), "shared none"))
        return NULL;
    return format(
        "NVIDIA's CUDA runtime needs glibc, and %s has musl. Objects compile; for a program, link with "
        "-cudart shared and run it under a glibc compatibility layer such as gcompat",
        context->target->name);
}
