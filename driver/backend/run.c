#include "backend/dependencies.h"
#include "backend/results.h"
#include "backend/stages.h"
#include "cmdline/trial.h"
#include "passes/passes.h"
#include "probe/repeated_warnings.h"
#include "toolkit/build_environment.h"

void warn_once_in_build(const struct context *context, const struct invocation *invocation)
{
    if (!is_trial(invocation) && invocation_has(invocation, OPT_INPUT, OPT_LINKER_FLAG))
        build_note_use();
    /* Nobody would see the warning of a trial. */
    if ((context->warns_once || environment(BUILD_VARIABLE)) && context->settings.job != JOB_EXPLAIN &&
        !is_trial(invocation))
        is_warning_new = is_new_in_build;
}

static int run_step(struct step *step, struct watch watch)
{
    EACH_STRING (output, step->finishes)
        cleanup_written(output);
    EACH_STRING (output, step->outputs)
        cleanup_output(output);
    if (step->keeps_tmpdir)
        return command_run_watched(&step->command, watch);
    /* nvcc leaves its temporary files behind when it is interrupted; here they go with ours. */
    strings_add(&step->command.environment, format("TMPDIR=%s", scratch_directory()));
    if (!step->result)
        return command_run_watched(&step->command, watch);
    const char *folder = directory_of(scratch_path("kept"));
    strings_add(&step->result->folders, folder);
    return run_keeping_intermediates(&step->command, watch, folder);
}

/* The compile that was asked for has given the warnings. Returns what it printed if it fails, else null. */
static const char *compile_quietly(const struct context *context, struct invocation *compile)
{
    are_warnings_off = true;
    struct stage stage = {.planner = context->route == ROUTE_CLANG ? plan_clang : plan_nvcc,
                          .invocation = compile};
    struct step *steps = stage_steps(context, &stage);
    are_warnings_off = false;
    EACH (struct step, step, steps) {
        struct watch watch = {.stream = stderr, .text = buffer_new()};
        if (run_step(step, watch) != 0)
            return utstring_body(watch.text);
    }
    return NULL;
}

static int compare_layouts(const struct context *context, const struct result *result)
{
    struct strings sources = sources_to_compare(context, result);
    for (size_t i = 0; i < sources.count; i++) {
        /* If one fails, those after it are not known to be right. */
        EACH_STRING (source, strings_after(sources, i))
            cleanup_written(intent_output(result->request, source));
        const char *object = scratch_path("layouts.o");
        const char *errors =
            compile_quietly(context, debug_compile(context, result->request, sources.at[i], object));
        struct command comparison = {.argv = comparing_command(context, object, sources.at[i])};
        if (errors)
            warn("cannot tell whether host and device code lay out the types of %s alike, as it does not "
                 "compile with -g -G: %s",
                 sources.at[i], first_line(trimmed(errors)));
        else if (command_run(&comparison) != 0)
            return 1;
        cleanup_keep_outputs();
    }
    return 0;
}

/* A step that has failed may have finished some of its sources, so those are judged too. */
static int judge_step(const struct context *context, const struct step *step, int status)
{
    if (step->result)
        check_written(step->result, status != 0);
    if (status == 0)
        cleanup_keep_outputs();
    else
        cleanup_outputs_now();
    int verdict = step->result ? compare_layouts(context, step->result) : 0;
    return status ? status : verdict;
}

/* What it prints passes through us if that may have to be taken back or edited, or if it would ignore an
   error. */
static struct watch watch_for(const struct context *context, const struct stage *stage,
                              const struct step *step, const struct dependency_lists *lists)
{
    bool is_printed = (step->result && step->result->is_printed) || dependency_lists_are_printed(lists);
    bool is_explained = step->result && may_hide_kernels(context, step->result->request);
    if (!is_printed && !is_explained && !(stage->whole && stage->whole->may_be_retried))
        return (struct watch){0};
    return (struct watch){.stream = is_printed ? stdout : stderr, .text = buffer_new()};
}

int run_stages(const struct context *context, struct stage *stages, struct strings advice)
{
    EACH (struct stage, stage, stages) {
        const struct dependency_lists *lists =
            stage->whole ? dependency_lists_of(context, stage->whole) : NULL;
        EACH (struct step, step, stage_steps(context, stage)) {
            if (step->echo)
                fprintf(stderr, "%s\n", step->echo);
            if (step->is_dry)
                continue;
            bool is_all = !stages->next && !stages->plan.steps->next && !scratch_is_used();
            if (is_all && !step->result && !stage->whole && !advice.count)
                command_exec(&step->command);

            struct watch watch = watch_for(context, stage, step, lists);
            int status = run_step(step, watch);
            dependency_lists_edit(lists, watch.text);
            const char *errors = status != 0 && watch.text && watch.stream == stderr
                                     ? format("%s", utstring_body(watch.text))
                                     : NULL;
            if (errors && stage->whole && stage->whole->may_be_retried &&
                supply_missed_headers(context, stage->whole, errors)) {
                cleanup_outputs_now();
                return run_stages(context, stages_of(context, stage->whole), advice);
            }
            if (errors && step->result && may_hide_kernels(context, step->result->request))
                strings_add(&advice, advice_on_hidden_kernels(context, step->result->request->link, errors));
            watch_release(watch);
            if (status != 0 && stage->whole)
                strings_add(&advice, advice_to_fetch_headers(context, stage->whole, errors));
            if (status != 0 && stage->invocation)
                strings_add(&advice, advice_to_add_libraries(context, stage->invocation));
            if (status != 0)
                EACH_STRING (text, advice)
                    warn("%s", text);
            status = judge_step(context, step, status);
            if (status != 0)
                return status;
        }
        verify_stage(context, stage);
    }
    return 0;
}
