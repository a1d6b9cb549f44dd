/* Toolkits before CUDA 7 must be told of an ARM target, and later ones reject the options that do so. */
#include "rewrite/passes.h"
#include "target/release.h"

static void set_old_option(const struct context *context, struct invocation *invocation, enum option_id id,
                           const char *value)
{
    const char *name = nvcc_options[id].short_name;
    const struct toolkit *toolkit = context->toolkit;
    bool is_known = toolkit && (toolkit->options ? toolkit_has_option(toolkit, name)
                                                 : release_has(toolkit->version, MUST_BE_TOLD_OF_ARM) &&
                                                       id == OPT_TARGET_CPU);
    if (!is_known || !value) {
        if (invocation_has(invocation, id))
            invocation_note(invocation, "%s is left out: the host compiler tells this nvcc the target", name);
        invocation_remove_all(invocation, id);
    } else if (!equal(invocation_value(invocation, id), value)) {
        invocation_note(invocation, "%s=%s: this toolkit must be told the target", name, value);
        invocation_set(invocation, id, value);
    }
}

void rewrite_old_options(const struct context *context, struct invocation *invocation)
{
    struct platform platform = context->target->platform;
    const char *cpu = platform.cpu->machine == EM_ARM ? "ARM" : NULL;
    const char *system = platform.os == OS_ANDROID ? "Android" : "Linux";
    set_old_option(context, invocation, OPT_TARGET_CPU, cpu);
    set_old_option(context, invocation, OPT_TARGET_OS, cpu ? system : NULL);
    set_old_option(context, invocation, OPT_CPU_ARCH, NULL);
}
