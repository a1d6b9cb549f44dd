#include "backend/launcher.h"

#include "base/diag.h"
#include "base/paths.h"

bool launcher_applies(const struct context *context, const struct invocation *invocation)
{
    return context->settings.launcher && intent_phase(invocation) == PHASE_COMPILE &&
           !invocation_has(invocation, OPT_DRYRUN) && intent_inputs(invocation) & ROLE_SOURCE;
}

bool launcher_is_ccache(const struct context *context)
{
    return !strstr(base_name(context->settings.launcher), "sccache");
}

void launcher_wrap(const struct context *context, struct step *step, struct strings inputs)
{
    const char *name = context->settings.launcher;
    const char *launcher = find_program(name);
    if (!launcher)
        fail("the launcher %s is not installed; get it with: apt install %s; or leave --cross-launcher out",
             name, base_name(name));
    step->command.argv = strings_concat(STRINGS(launcher), step->command.argv);
    step->tool_index++;
    step->keeps_tmpdir = true;

    const char *variable = launcher_is_ccache(context) ? "CCACHE_EXTRAFILES" : "SCCACHE_EXTRAFILES";
    strings_add(&inputs, environment(variable));
    if (inputs.count)
        strings_add(&step->command.environment, format("%s=%s", variable, strings_join(inputs, ":")));
}
