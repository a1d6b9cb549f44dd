#include "backend/plan.h"

struct step *plan_add(struct plan *plan, struct strings argv)
{
    struct step *step = BOXED(struct step, .command.argv = argv);
    DL_APPEND(plan->steps, step);
    return step;
}

struct step *plan_add_own(struct plan *plan, const char *name, struct strings arguments)
{
    struct step *step = plan_add(plan, strings_concat(STRINGS(own_path(), OWN_STEP_OPTION, name), arguments));
    step->keeps_tmpdir = true; /* it cleans up after itself */
    return step;
}

void step_follow_verbosity(struct step *step, const struct invocation *invocation)
{
    step->is_dry = invocation_has(invocation, OPT_DRYRUN);
    if (step->is_dry || invocation_has(invocation, OPT_VERBOSE))
        step->echo = format("#$ %s", command_text(&step->command));
}

void step_add_outputs(struct step *step, const struct invocation *invocation)
{
    bool is_per_source = invocation->phase <= PHASE_COMPILE;
    bool runs = invocation_has(invocation, OPT_RUN);
    struct strings sources = invocation_inputs(invocation, ROLE_SOURCE);
    step->keeps_tmpdir |= runs;
    /* A program that was run and failed is still a good program. */
    if (runs || invocation_has(invocation, OPT_DRYRUN) || intent_asks_compiler(invocation) ||
        (is_per_source && sources.count > 1))
        return;
    const char *source = sources.count ? sources.at[0] : NULL;
    if (source)
        refuse_overwriting(intent_output(invocation, source), source);
    /* A dependency file stays: without it, make would take an older object for up to date. */
    if (source || !is_per_source)
        strings_add(&step->outputs, intent_output(invocation, source));
}
