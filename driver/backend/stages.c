#include "backend/stages.h"

#include "backend/results.h"
#include "cmdline/options_file.h"
#include "passes/passes.h"
#include "resolve/resolve.h"
#include "verify/verdict.h"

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

bool can_be_read_back(const char *output)
{
    return output && (is_file(output) || !path_exists(output));
}

/* --cross-check looks at its outputs itself, and reports what else it finds too. */
bool leaves_outputs_to_judge(const struct context *context, const struct invocation *invocation)
{
    return context->settings.job != JOB_CHECK && !invocation_has(invocation, OPT_DRYRUN, OPT_CLEAN) &&
           !intent_asks_compiler(invocation);
}

/* What a compiler builds for is remembered, and a script can change that without changing itself. */
static bool is_compiler_a_script(const struct context *context)
{
    EACH_STRING (word, strings_concat(context->compiler->launcher, STRINGS(context->compiler->path)))
        if (is_file(word) && !binary_cpu(word))
            return true;
    return false;
}

static void watch(struct table **files, const char *path)
{
    if (can_be_read_back(path))
        table_add(files, path, (void *)file_identity(path));
}

/* The outputs that are judged against the target once they are written; null if there are none. */
static struct table *files_to_verify(const struct context *context, const struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    struct table *files = NULL;
    if ((!context->is_cross && !context->systems) || !leaves_outputs_to_judge(context, invocation))
        return NULL;
    if (intent_links(invocation) || (phase == PHASE_ARCHIVE && is_compiler_a_script(context)))
        watch(&files, intent_output(invocation, NULL));
    else if (phase == PHASE_PTX ? context->systems != NULL
                                : phase == PHASE_COMPILE && is_compiler_a_script(context))
        EACH_ITEM (item, invocation)
            watch(&files, item_is_input(item, ROLE_SOURCE) ? intent_output(invocation, item->value) : NULL);
    return files;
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

void verify_stage(const struct context *context, const struct stage *stage)
{
    struct strings refusals = {0};
    EACH_ENTRY (file, stage->verified) {
        /* With -Wl,--version and the like, the linker succeeds and leaves an old file as it is. */
        bool is_written = !equal(file_identity(file->key), file->value);
        const char *refusal = is_written ? verify_output(context, stage->invocation, file->key) : NULL;
        if (refusal)
            cleanup_written(file->key);
        strings_add(&refusals, refusal);
    }
    if (refusals.count)
        fail("%s", strings_join(refusals, "\n"));
}
