#include "base/cleanup.h"
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/trial.h"
#include "commands/commands.h"
#include "context/build.h"
#include "probe/repeats.h"

#include <stdio.h>

void warn_once_in_build(const struct context *context, const struct invocation *invocation)
{
    if (!is_trial(invocation) && invocation_has(invocation, OPT_INPUT, OPT_LINKER_FLAG))
        build_note_use();
    /* Nobody would see the warning of a trial. */
    if ((context->frozen || environment(BUILD_VARIABLE)) && context->settings.job != JOB_EXPLAIN &&
        !is_trial(invocation))
        is_warning_new = is_new_in_build;
}

static int run_step(struct step *step, bool is_whole_plan)
{
    if (step->echo)
        fprintf(stderr, "%s\n", step->echo);
    if (step->is_dry)
        return 0;
    if (is_whole_plan && !scratch_is_used())
        command_exec(&step->command);

    EACH_STRING (output, step->finishes)
        cleanup_written(output);
    EACH_STRING (output, step->outputs)
        cleanup_output(output);
    /* nvcc leaves its temporary files behind when it is interrupted; here they go with ours. */
    if (!step->keeps_tmpdir)
        strings_add(&step->command.environment, format("TMPDIR=%s", scratch_directory()));
    return command_run(&step->command);
}

int run_stages(const struct context *context, struct stage *stages, struct strings advice)
{
    EACH (struct stage, stage, stages) {
        EACH (struct step, step, stage_steps(context, stage)) {
            int status = run_step(step, !stages->next && !stages->plan.steps->next && !advice.count);
            EACH_STRING (text, status ? advice : NO_STRINGS)
                warn("%s", text);
            if (status != 0)
                return status;
            cleanup_keep_outputs();
        }
        verify_stage(context, stage);
    }
    return 0;
}
