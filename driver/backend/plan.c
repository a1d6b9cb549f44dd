#include "backend/plan.h"

#include "base/files.h"

struct step *plan_add(struct plan *plan, struct strings argv)
{
    struct step *step = BOXED(struct step, .command.argv = argv);
    DL_APPEND(plan->steps, step);
    return step;
}

void step_follow_verbosity(struct step *step, const struct invocation *invocation)
{
    step->is_dry = invocation_has(invocation, OPT_DRYRUN);
    if (step->is_dry || invocation_has(invocation, OPT_VERBOSE))
        step->echo = format("#$ %s", step->action ? step->description : command_text(&step->command));
}

void step_add_outputs(struct step *step, const struct invocation *invocation)
{
    bool is_per_source = intent_phase(invocation) <= PHASE_COMPILE;
    bool runs = invocation_has(invocation, OPT_RUN);
    struct strings sources = {0};
    step->keeps_tmpdir |= runs;
    EACH_ITEM (item, invocation) {
        step->command.needs_terminal |= runs || (item->id == OPT_INPUT && equal(item->value, "-"));
        if (item_is_input(item, ROLE_SOURCE) && (is_per_source || !sources.count))
            strings_add(&sources, item->value);
    }
    /* A program that was run and failed is still a good program. */
    if (runs || invocation_has(invocation, OPT_DRYRUN) || intent_asks_compiler(invocation) ||
        sources.count > 1)
        return;
    const char *source = sources.count ? sources.at[0] : NULL;
    if (source)
        refuse_overwriting(intent_output(invocation, source), source);
    if (source || !is_per_source) {
        strings_add(&step->outputs, intent_output(invocation, source));
        strings_add(&step->outputs, source ? intent_dependency_file(invocation, source) : NULL);
    }
}
