/* Finds the toolkit, and judges whether it can serve the target. */
#include "base/diag.h"
#include "base/paths.h"
#include "base/relatives.h"
#include "base/version.h"
#include "cmdline/intent.h"
#include "context/fetched.h"
#include "context/frozen.h"
#include "context/sources.h"
#include "generate/toolkit_view.h"
#include "link/link.h"
#include "resolve/resolve.h"
#include "resolve/toolkit_search.h"
#include "store/store.h"
#include "target/release.h"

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
    const struct frozen *frozen = named ? frozen_read_renewed(named) : NULL;
    if (frozen)
        context->toolkit = frozen_toolkit(frozen);
    else if (named)
        context->toolkit = toolkit_at(named);
    if (named && !context->toolkit)
        fail("no nvcc in --cross-cuda=%s; name the directory that holds bin/nvcc", named);

    if (frozen && context_load_choices(context, frozen)) {
        context_use_directory(context, frozen->directory);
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
        return format("no CUDA toolkit in CUDA_HOME, CUDA_PATH, PATH, /usr/local/cuda*, /opt/cuda or /usr; "
                      "get one with: %s"
                      "apt install nvidia-cuda-toolkit, or pip install nvidia-cuda-nvcc nvidia-cuda-cccl; or "
                      "name one with --cross-cuda=DIR",
                      fetch_or(context, "toolkit"));
    const char *misfit = context->target ? toolkit_misfit(context, context->toolkit) : NULL;
    return misfit ? with_fetch(misfit, context, "toolkit") : NULL;
}

static void settle_release(struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    const char *release = version_text(toolkit->version);
    if (context->toolkit_loss)
        warn("%s, which cannot serve %s; using CUDA %s in %s", context->toolkit_loss,
             context->settings.target, release, toolkit->tree.root);
    if (!context->is_system_known)
        return;
    int older = system_older_release(context, toolkit->version);
    if (older)
        warn("the toolkit is CUDA %s, and %s has %s; its PTX will not load there, and functions added since "
             "are missing. Use CUDA %s to be safe%s",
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
    return format(
        "NVIDIA's CUDA runtime needs glibc, and %s has musl. Objects compile; for a program, link with "
        "-cudart shared and run it under a glibc compatibility layer such as gcompat",
        context->target->name);
}
