#include "stages/stages.h"

#include "base/diag.h"
#include "cmdline/options_file.h"
#include "link/hidden_kernels.h"
#include "link/moved_libraries.h"
#include "resolve/resolve.h"
#include "rewrite/passes.h"
#include "stages/layouts.h"

static struct stage *add_stage(struct stage **stages, planner *planner, struct invocation *invocation)
{
    struct stage *stage = BOXED(struct stage, .planner = planner, .invocation = invocation);
    DL_APPEND(*stages, stage);
    return stage;
}

static void plan_whole(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    run_passes(context, invocation, AFTER_COMPILES);

    plan_with_result(plan, context, invocation, context->route == ROUTE_HOST ? plan_host : plan_nvcc);
}

static void plan_link(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    invocation_note(invocation, "the link is checked again once the objects exist");
    link_survey(context, invocation);
    plan_whole(plan, context, invocation);
}

static void plan_layouts(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    plan_layout_checks(plan, context, files_to_compare(context, invocation));
}

static bool makes_linked_object(const struct invocation *invocation)
{
    return invocation->phase == PHASE_DEVICE_LINK && intent_output(invocation, NULL) &&
           !invocation_has(invocation, OPT_DRYRUN, OPT_LIB, OPT_CUBIN, OPT_FATBIN);
}

/* Returns what is left once the sources that need a command of their own are compiled. */
static struct invocation *add_nvcc_stages(struct stage **stages, const struct context *context,
                                          struct invocation *invocation)
{
    struct plan compiles = {0};
    struct invocation *rest = split_compiles(&compiles, context, invocation);
    if (compiles.steps)
        add_stage(stages, NULL, NULL)->plan = compiles;
    if (rest)
        add_stage(stages, compiles.steps ? plan_link : plan_whole, rest);
    if (rest && !compiles.steps && files_to_compare(context, rest).count)
        add_stage(stages, plan_layouts, rest);
    if (rest && context->route != ROUTE_HOST && context->cuda.device_runtime && makes_linked_object(rest))
        add_stage(stages, plan_embedded_runtime, rest);
    return rest;
}

struct stage *stages_of(const struct context *context, struct invocation *invocation)
{
    struct invocation *whole = NULL;
    if (intent_inputs(invocation) & ROLE_SOURCE && context->settings.job != JOB_EXPLAIN &&
        !invocation_has(invocation, OPT_DRYRUN)) {
        whole = invocation_select(invocation, NULL, 0);
        whole->may_be_retried = invocation->may_be_retried;
    }
    struct table *verified = files_to_verify(context, invocation);
    struct stage *stages = NULL;
    struct invocation *rest = NULL;
    if (context->called_as == AS_NVCC)
        rest = add_nvcc_stages(&stages, context, invocation);
    else
        add_stage(&stages, context->called_as == AS_LD ? plan_ld : plan_gcc, invocation);
    if (stages)
        stages->whole = whole;
    if (verified)
        add_stage(&stages, NULL, rest ? rest : invocation)->verified = verified;
    return stages;
}

struct stage *stages_for(struct context *context, struct invocation *invocation)
{
    if (invocation_has(invocation, NVCC_QUERIES)) {
        if (!context->toolkit)
            fail("%s", toolkit_obstacle(context));
        struct stage *stages = NULL;
        return add_stage(&stages, plan_nvcc_query, invocation);
    }
    resolve(context, invocation);
    run_passes(context, invocation, BEFORE_COMPILES);
    return stages_of(context, invocation);
}

static void move_arguments_to_file(struct step *step)
{
    struct strings *argv = &step->command.argv;
    const char *path = options_file_write(strings_after(*argv, step->tool_index + 1));
    argv->count = step->tool_index + 1;
    strings_extend(argv, step->overflow == OVERFLOW_OPTIONS_FILE ? STRINGS("--options-file", path)
                                                                 : STRINGS(format("@%s", path)));
}

struct step *stage_steps(const struct context *context, struct stage *stage)
{
    if (stage->planner)
        stage->planner(&stage->plan, context, stage->invocation);
    EACH (struct step, step, stage->plan.steps)
        if (!command_fits_exec(&step->command))
            move_arguments_to_file(step);
    return stage->plan.steps;
}
