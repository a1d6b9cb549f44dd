#include "backend/launcher.h"

#include "backend/nvcc/lowering.h"
#include "base/relatives.h"
#include "cmdline/trial.h"
#include "probe/repeated_warnings.h"

bool launcher_is_sccache(const struct context *context)
{
    return context->settings.launcher && strstr(base_name(context->settings.launcher), "sccache");
}

bool launcher_only_distributes(const struct context *context)
{
    return context->settings.launcher && is_one_of(base_name(context->settings.launcher), "distcc icecc");
}

bool sccache_would_fail(const struct context *context, const struct invocation *invocation)
{
    return context->route == ROUTE_NVCC && intent_inputs(invocation) & ROLE_CUDA &&
           !release_has(context->toolkit->version, SUITS_SCCACHE);
}

/* Once in a build, however that was started. Behind sccache's server the build cannot be seen, so the
   server's run stands for it. `server` may be null. */
static void warn_of_sccache(const struct context *context, struct invocation *invocation,
                            const struct caller *server)
{
    static bool has_warned;
    const char *text = format("sccache cannot compile with CUDA %s, so CUDA sources are not cached"
                              "\n  note: ccache can cache them",
                              version_text(context->toolkit->version));
    invocation_note(invocation, "%s", text);
    if (has_warned || context->settings.job == JOB_EXPLAIN || is_trial(invocation))
        return;
    has_warned = true;
    /* With is_warning_new, warn() asks for itself. */
    if ((is_warning_new && (!server || environment(BUILD_VARIABLE))) ||
        is_new_in(server ? run_of(server->process) : build_tool_run(), text))
        warn("%s", text);
}

static bool launcher_applies(const struct context *context, struct invocation *invocation)
{
    if (invocation->phase != PHASE_COMPILE || invocation_has(invocation, OPT_DRYRUN) ||
        !(intent_inputs(invocation) & ROLE_SOURCE))
        return false;
    if (sccache_would_fail(context, invocation)) {
        const struct caller *in_front = context->settings.launcher ? NULL : caller_named("sccache*");
        if (in_front || launcher_is_sccache(context)) {
            warn_of_sccache(context, invocation, in_front);
            return false;
        }
    }
    if (!context->settings.launcher || launcher_only_distributes(context))
        return false;
    const char *obstacle = cache_obstacle(invocation);
    if (obstacle)
        invocation_note(invocation, "not cached: %s involves files that a cache does not track", obstacle);
    return !obstacle;
}

int join_sides(struct strings arguments)
{
    const char *file = arguments.at[0];
    UT_string *text = preprocessed_sides(directory_of(file));
    if (!write_file(file, utstring_body(text), utstring_len(text), 0600))
        scratch_fail_to_write(file);
    return 0;
}

const char *launcher_prepare(struct plan *plan, const struct context *context, struct invocation *invocation,
                             planner *backend)
{
    if (!launcher_applies(context, invocation))
        return NULL;
    invocation_note(invocation, "the source is preprocessed first, so that the cache sees every side of it");
    const char *sides = scratch_path("sides");
    backend(plan, context, preprocessing_of(invocation, directory_of(sides)));
    plan_add_own(plan, "join-sides", STRINGS(sides));
    return sides;
}

void launcher_put_before(const struct context *context, struct step *step)
{
    const char *name = context->settings.launcher;
    const char *launcher = find_program(name);
    if (!launcher)
        fail("the launcher %s is not installed"
             "\n  fix: get it with: apt install %s"
             "\n  fix: or leave --cross-launcher out",
             name, base_name(name));
    step->command.argv = strings_concat(STRINGS(launcher), step->command.argv);
    step->tool_index++;
    step->keeps_tmpdir = true;
}

void launcher_wrap(const struct context *context, const struct invocation *invocation, struct step *step,
                   const char *sides)
{
    launcher_put_before(context, step);
    /* Their shortcuts go by the headers of an earlier run, and so miss one that has appeared since. */
    bool is_sccache = launcher_is_sccache(context);
    strings_extend(&step->command.environment,
                   is_sccache
                       ? STRINGS("SCCACHE_DIRECT=false")
                       : STRINGS("CCACHE_DIRECT", "CCACHE_DEPEND", "CCACHE_NODIRECT=1", "CCACHE_NODEPEND=1"));
    const char *variable = is_sccache ? "SCCACHE_EXTRAFILES" : "CCACHE_EXTRAFILES";
    struct strings inputs =
        STRINGS(sides, scratch_file("key", cache_key(context, invocation)), environment(variable));
    strings_add(&step->command.environment, format("%s=%s", variable, strings_join(inputs, ":")));
}

/* Readies a compile by nvcc for a launcher. */
bool launcher_places_intermediates(const struct context *context)
{
    return launcher_is_sccache(context);
}

void suit_launcher(const struct context *context, struct invocation *invocation)
{
    if (launcher_places_intermediates(context) && invocation_has(invocation, OPT_OBJTEMP)) {
        invocation_note(invocation, "-objtemp is left out: sccache would not find the intermediate files");
        invocation_remove_all(invocation, OPT_OBJTEMP);
    }
    /* Caches know one spelling of each option: "-ccbin=PATH" hides the compiler from ccache, and
       "-target-dir NAME" makes sccache give up. */
    EACH_ITEM (item, invocation)
        if (item->id != OPT_NEWER)
            item_touch(item);
    if (!invocation_has(invocation, OPT_CCBIN))
        invocation_add(invocation, OPT_CCBIN, context->compiler->path);
}
