#include "fetch/lacks.h"

#include "base/diag.h"
#include "base/paths.h"
#include "context/fetched.h"
#include "context/libc.h"
#include "resolve/resolve.h"
#include "store/places.h"
#include "store/store.h"
#include "target/release.h"

/* Stands for the one that is to come, so that the later steps can choose for it. */
static const struct toolkit *coming_toolkit(int cuda)
{
    return BOXED(struct toolkit, .version = cuda, .newest_gcc = release_newest_gcc(cuda),
                 .tree = cuda_tree_at(store_path(STORE_FETCHED), LAYOUT_FLAT, build_platform(), NO_STRINGS));
}

static int release_to_fetch(const struct context *context, bool has_toolkit, int locked)
{
    if (system_release(context) || locked)
        return system_release(context) ? system_release(context) : locked;
    const struct system *own = systems_of(&context->rules->systems, context->target);
    if (own && !(context->is_system_known && has_toolkit))
        fail("what %s needs depends on its system; name it as %s@SYSTEM, with one of %s",
             context->target->name, context->target->name, systems_names(own));
    if (has_toolkit)
        return context->toolkit->version;
    return recipes_default_cuda(rules_recipes(context->rules), context->target);
}

static void judge_toolkit(struct lacks *lacks, struct context *context, const char *missing)
{
    if (missing && context->settings.cuda)
        fail("%s", missing);
    lacks->cuda = release_to_fetch(context, !missing, lacks->cuda);
    /* Another release that serves is better than none. */
    bool is_kept = !missing && !strings_contain(lacks->parts, "toolkit") &&
                   (context->settings.cuda || context->toolkit->version == lacks->cuda ||
                    !recipe_can_fetch(context_recipe(context, "toolkit", lacks->cuda)));
    if (!is_kept) {
        strings_add_once(&lacks->parts, "toolkit");
        context->toolkit = coming_toolkit(lacks->cuda);
        context->nvcc = NULL;
        return;
    }
    lacks->cuda = context->toolkit->version;
    if (context->settings.cuda || !is_within(context->toolkit->nvcc, store_path(STORE_FETCHED)))
        lacks->installed_toolkit = context->toolkit->nvcc;
}

static void judge_compiler(struct lacks *lacks, struct context *context, const char *missing, bool is_named)
{
    if (missing && is_named)
        fail("%s", missing);
    bool lacks_compiler = !is_named && (missing || has_newer_cxx_library(context, context->compiler));
    if (lacks_compiler)
        strings_add_once(&lacks->parts, "compiler");
    /* A fetched compiler brings its own, but there may be none to fetch. */
    int glibc = newest_glibc(context);
    if (glibc && !uses_sysroot_libc(context) && (missing || context->compiler->glibc > glibc))
        strings_add_once(&lacks->parts, "libc");
}

static void judge_runtime(struct lacks *lacks, const struct context *context, const char *missing)
{
    if (missing)
        fail("%s", missing);
    if (context->cuda.runtime_directory || context->target->platform.cpu == build_platform().cpu)
        return;
    lacks->has_no_runtime = !context_recipe(context, "runtime", lacks->cuda);
    if (!lacks->has_no_runtime)
        strings_add_once(&lacks->parts, "runtime");
}

struct lacks find_lacks(struct context *context, struct invocation *invocation, struct strings named,
                        int cuda)
{
    struct lacks lacks = {.cuda = cuda, .parts = named};
    invocation_add(invocation, OPT_INPUT, "any.cu")->role = ROLE_CUDA;
    for (const struct need *need = needs; need->meet; need++) {
        if (need->meet == resolve_toolkit) {
            /* The step itself would warn of a toolkit that is about to be replaced. */
            judge_toolkit(&lacks, context, toolkit_obstacle(context));
            continue;
        }
        /* No clang is fetched, and it needs gcc's libraries all the same. */
        context->prefers_clang = false;
        const char *missing = need->title ? need->meet(context, invocation) : NULL;
        if (need->meet == resolve_compiler)
            judge_compiler(&lacks, context, missing, invocation_has(invocation, OPT_CCBIN));
        else if (need->meet == resolve_cuda_files)
            judge_runtime(&lacks, context, missing);
        else if (missing)
            fail("%s", missing);
    }
    return lacks;
}
