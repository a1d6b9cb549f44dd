#include "backend/launcher.h"

#include "backend/cache_key.h"
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"

#include <errno.h>

static bool launcher_applies(const struct context *context, struct invocation *invocation)
{
    if (!context->settings.launcher || intent_phase(invocation) != PHASE_COMPILE ||
        invocation_has(invocation, OPT_DRYRUN) || !(intent_inputs(invocation) & ROLE_SOURCE))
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
        fail("cannot write %s: %s; set TMPDIR to a directory with room", file, strerror(errno));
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
        fail("the launcher %s is not installed; get it with: apt install %s; or leave --cross-launcher out",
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
    bool is_sccache = strstr(base_name(context->settings.launcher), "sccache");
    strings_extend(&step->command.environment,
                   is_sccache
                       ? STRINGS("SCCACHE_DIRECT=false")
                       : STRINGS("CCACHE_DIRECT", "CCACHE_DEPEND", "CCACHE_NODIRECT=1", "CCACHE_NODEPEND=1"));
    const char *variable = is_sccache ? "SCCACHE_EXTRAFILES" : "CCACHE_EXTRAFILES";
    struct strings inputs =
        STRINGS(sides, scratch_file("key", cache_key(context, invocation)), environment(variable));
    strings_add(&step->command.environment, format("%s=%s", variable, strings_join(inputs, ":")));
}
