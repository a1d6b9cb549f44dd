#include "resolve/resolve.h"
#include "run/run.h"
#include "store/fetching.h"
#include "store/places.h"
#include "store/sysroots.h"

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
    /* A whole copy of a board has named its own. */
    bool is_named = context->target->default_system || after_marker(context->settings.target, "@") ||
                    (context->sysroot && sysroot_record_file(context->sysroot->root));
    if (own && !(context->is_system_known && (has_toolkit || is_named)))
        fail("what %s needs depends on its system\n  fix: name it as %s@SYSTEM, with one of %s",
             context->target->name, context->target->name, systems_names(own));
    if (has_toolkit)
        return context->toolkit->version;
    return recipes_default_cuda(rules_recipes(context->rules), context->target);
}

/* Under --cross-enter, only that very build stands in for the sysroot's own nvcc. */
static bool is_boards_build(const struct context *context)
{
    const char *build = boards_nvcc(context);
    return version_parse(build) != context->toolkit->version ||
           equal(build, format("%s.%d", version_text(context->toolkit->version), context->toolkit->build));
}

static void judge_toolkit(struct missing_parts *wanted, struct context *context, const char *missing)
{
    if (missing && context->settings.cuda)
        fail("%s", missing);
    wanted->cuda = release_to_fetch(context, !missing, wanted->cuda);
    const struct recipe *recipe = context_recipe(context, "toolkit", wanted->cuda);
    /* Another release that works is better than none. */
    bool is_kept =
        !missing && !strings_contain(wanted->parts, "toolkit") &&
        (context->settings.cuda || (context->toolkit->version == wanted->cuda && is_boards_build(context)) ||
         !recipe_can_fetch(recipe) || (recipe->debs.count && !boards_nvcc(context)));
    if (!is_kept && !missing && boards_nvcc(context) && !strings_contain(wanted->parts, "toolkit"))
        wanted->spare_toolkit = context->toolkit->nvcc;
    if (!is_kept) {
        strings_add_once(&wanted->parts, "toolkit");
        context->toolkit = coming_toolkit(wanted->cuda);
        context->nvcc = NULL;
        return;
    }
    wanted->cuda = context->toolkit->version;
    if (context->settings.cuda || !is_within(context->toolkit->nvcc, store_path(STORE_FETCHED)))
        wanted->installed_toolkit = context->toolkit->nvcc;
}

static void judge_compiler(struct missing_parts *wanted, struct context *context, const char *missing,
                           bool is_named)
{
    if (missing && is_named)
        fail("%s", missing);
    bool needs_compiler =
        !is_named && !is_in_container() && (missing || has_newer_cxx_library(context, context->compiler));
    wanted->has_spare_compiler =
        missing && !strings_contain(wanted->parts, "compiler") && sysroots_compiler(context);
    if (needs_compiler)
        strings_add_once(&wanted->parts, "compiler");
    /* A fetched compiler brings its own, but there may be none to fetch. */
    int glibc = newest_glibc(context);
    if (glibc && !is_in_container() && !uses_sysroot_libc(context) &&
        (missing || context->compiler->glibc > glibc))
        strings_add_once(&wanted->parts, "libc");
}

static void judge_runtime(struct missing_parts *wanted, const struct context *context, const char *missing)
{
    if (missing)
        fail("%s", missing);
    if (context->cuda.runtime_directory ||
        (context->target->platform.cpu == build_platform().cpu && !is_for_another_jetson(context)))
        return;
    /* A build in a container links the runtime of the container's own toolkit. */
    if (is_in_container() && toolkits_in("", context->target->platform.cpu).count)
        return;
    /* Programs do without Tegra's, so NVIDIA's repository is asked for it only by name. */
    const struct recipe *recipe = context_recipe(context, "runtime", wanted->cuda);
    wanted->has_no_runtime = (!recipe || recipe->debs.count) && !strings_contain(wanted->parts, "runtime") &&
                             !context->fetched.runtime;
    if (!wanted->has_no_runtime)
        strings_add_once(&wanted->parts, "runtime");
}

struct missing_parts find_missing_parts(struct context *context, struct invocation *invocation,
                                        struct strings named, int cuda)
{
    struct missing_parts wanted = {.cuda = cuda, .parts = named};
    invocation_add(invocation, OPT_INPUT, "any.cu")->role = ROLE_CUDA;
    for (const struct need *need = needs; need->meet; need++) {
        if (need->meet == resolve_toolkit) {
            /* The step itself would warn of a toolkit that is about to be replaced. */
            judge_toolkit(&wanted, context, toolkit_obstacle(context));
            continue;
        }
        /* No clang is fetched, and it needs gcc's libraries all the same. */
        context->prefers_clang = false;
        const char *missing = need->title ? need->meet(context, invocation) : NULL;
        if (need->meet == resolve_compiler)
            judge_compiler(&wanted, context, missing, invocation_has(invocation, OPT_CCBIN));
        else if (need->meet == resolve_cuda_files)
            judge_runtime(&wanted, context, missing);
        else if (missing)
            fail("%s", missing);
    }
    return wanted;
}
