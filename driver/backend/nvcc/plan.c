/* The steps for an invocation that nvcc does in one go. */
#include "backend/launcher.h"
#include "backend/nvcc/lowering.h"

static struct step *add_nvcc_step(struct plan *plan, const struct context *context, struct strings argv)
{
    struct step *step = plan_add(plan, argv);
    step->overflow = OVERFLOW_OPTIONS_FILE;
    strings_extend(&step->command.environment, context->variables_read);
    return step;
}

void plan_nvcc(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    const char *sides = launcher_prepare(plan, context, invocation, plan_nvcc);
    if (sides)
        suit_launcher(context, invocation);
    lower_for_nvcc(context, invocation);
    struct step *step = add_nvcc_step(plan, context, spell_for_nvcc(context, invocation));
    step_add_outputs(step, invocation);
    if (sides)
        launcher_wrap(context, invocation, step, sides);
}

void plan_nvcc_query(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct strings argv = STRINGS(context->nvcc);
    EACH_ITEM (item, invocation)
        if (item_is(item, NVCC_QUERIES))
            strings_extend(&argv, item->origin->words);
    add_nvcc_step(plan, context, argv);
}
