/* argv -> command line -> invocation -> context -> stages -> run. See docs/architecture.md. */
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/parse.h"
#include "commands/commands.h"
#include "context/build.h"
#include "generate/relay.h"
#include "resolve/resolve.h"

#include <errno.h>
#include <stdio.h>

static int run_command_line(struct strings arguments, const struct command_line *line)
{
    const struct settings *settings = &line->settings;
    if (settings->job == JOB_LIST)
        return list_targets(settings);
    if (settings->job == JOB_FETCHED)
        return list_fetched();
    if (settings->job == JOB_UNFETCH)
        return remove_fetched(settings);
    if (settings->job == JOB_CHECK)
        return run_check(line);

    answer_cache_in_front(arguments, line);
    struct context *context = context_open(line);
    struct invocation *invocation =
        parse_words(line->words, context->toolkit ? context->toolkit->options : NULL);
    if (settings->job == JOB_DOCTOR)
        return run_doctor(line, context, invocation);
    if (settings->job == JOB_EXEC)
        return exec_build(line, context, invocation);
    if (settings->job == JOB_TOOLKIT) {
        resolve_toolkit_directory(context, invocation);
        provide_toolkit_directory(context, invocation);
        return 0;
    }
    warn_once_in_build(context, invocation);
    struct stage *stages = stages_for(context, invocation);
    return settings->job == JOB_EXPLAIN ? explain_stages(context, invocation, stages)
                                        : run_stages(context, stages, invocation->advice);
}

static int run_command(struct strings arguments)
{
    if (arguments.count < 2)
        return print_usage();
    relay_if_called(arguments);
    if (equal(arguments.at[1], OWN_STEP_OPTION))
        return run_own_step(strings_after(arguments, 2));
    if (equal(arguments.at[1], FRONT_OPTION) && arguments.count > 2)
        return run_front(arguments.at[2], strings_after(arguments, 3));
    leave_exec_folder();
    if (environment(PROBE_VARIABLE))
        fail("nvcc-cross was started in place of a real compiler (" PROBE_VARIABLE
             " is set); name the real one with --cross-cuda or -ccbin");

    struct command_line line = command_line_read(arguments);
    /* A --cross-exec within another starts from the user's environment too. */
    if (line.settings.job == JOB_EXEC) {
        build_leave();
        line = command_line_read(arguments);
    }
    if (line.settings.help)
        return print_help();
    if (line.settings.version)
        return print_version();
    if (line.settings.fetch.is_given || line.settings.from) {
        if (!has_job_after_fetch(&line))
            return run_fetch(&line);
        fetch_before_job(&line);
    } else if (line.settings.lock) {
        fail("--cross-lock goes with --cross-fetch; a build takes what was fetched last");
    }
    return run_command_line(arguments, &line);
}

int main(int argc, const char **argv)
{
    int status = run_command(strings_of(argv, (size_t)argc));
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to the standard output: %s", strerror(errno));
    return status;
}
