/* The steps for an invocation that nvcc does in one go. */
#include "backend/launcher.h"
#include "backend/nvcc/lowering.h"
#include "base/paths.h"
#include "generate/relay.h"

static struct step *add_nvcc_step(struct plan *plan, const struct context *context, struct strings argv)
{
    struct step *step = plan_add(plan, argv);
    step->overflow = OVERFLOW_OPTIONS_FILE;
    strings_extend(&step->command.environment, context->variables_read);
    return step;
}

void plan_nvcc(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    bool is_cached = launcher_applies(context, invocation);
    lower_for_nvcc(context, invocation);
    struct step *step = add_nvcc_step(plan, context, spell_for_nvcc(context, invocation));
    step_add_outputs(step, invocation);
    if (is_cached) {
        const char *relay = relay_command_file(invocation_value(invocation, OPT_CCBIN));
        launcher_wrap(context, step, is_file(relay) ? STRINGS(relay, context->compiler->path) : NO_STRINGS);
        if (launcher_is_ccache(context))
            APPEND(&step->command.environment, "CCACHE_NODEPEND", "CCACHE_NODIRECT", "CCACHE_DEPEND=1",
                   "CCACHE_DIRECT=1");
    }
}

void plan_nvcc_query(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct strings argv = STRINGS(context->nvcc);
    EACH_ITEM (item, invocation)
        if (item_is(item, NVCC_QUERIES))
            strings_extend(&argv, item->origin->words);
    add_nvcc_step(plan, context, argv);
}
