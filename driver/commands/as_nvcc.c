/* nvcc-cross itself, and bin/nvcc: from the command line to the job that it asks for. */
#include "backend/cache_in_front.h"
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "run/run.h"
#include "target/repository.h"
#include "toolkit/build_environment.h"
#include "toolkit/jobs.h"

static int run_job(struct strings argv, const struct command_line *line)
{
    switch (line->settings.job) {
    case JOB_LIST:
        return list_targets(&line->settings);
    case JOB_FETCHED:
        return list_fetched();
    case JOB_UNFETCH:
        return remove_fetched(&line->settings);
    case JOB_CHECK:
        return run_check(line);
    case JOB_DOCTOR:
        return run_doctor(line);
    case JOB_EXEC:
        return exec_build(line);
    case JOB_ENTER:
        return enter_sysroot(line);
    case JOB_RUN:
        return run_program(line);
    case JOB_SAVE:
        return save_sysroot(line);
    case JOB_TOOLKIT:
        return write_toolkit_directory(line);
    case JOB_BUILD:
    case JOB_EXPLAIN:
        break;
    }
    answer_cache_in_front(argv, line);
    struct context *context = context_open(line);
    struct invocation *invocation = context_parse(context, line->words);
    warn_once_in_build(context, invocation);
    struct stage *stages = stages_for(context, invocation);
    return line->settings.job == JOB_EXPLAIN ? explain_stages(context, invocation, stages)
                                             : run_stages(context, stages, invocation->advice);
}

int run_as_nvcc(struct strings arguments)
{
    leave_exec_folder();
    if (environment(PROBE_VARIABLE))
        fail("nvcc-cross was started in place of a real compiler (" PROBE_VARIABLE
             " is set)\n  fix: name the real one with --cross-cuda or -ccbin");

    struct command_line line = command_line_read(arguments);
    /* A --cross-exec within another starts from the user's environment too. */
    if (line.settings.job == JOB_EXEC || line.settings.job == JOB_ENTER) {
        build_leave();
        line = command_line_read(arguments);
    }
    if (line.settings.help)
        return print_help();
    if (line.settings.version)
        return print_version();
    if (line.settings.json && line.settings.job != JOB_CHECK)
        fail("--cross-json goes with --cross-check\n  fix: add that, or leave --cross-json out");
    enum job job = line.settings.job;
    if (line.settings.on && job != JOB_RUN && job != JOB_EXEC && job != JOB_ENTER && job != JOB_DOCTOR)
        fail("--cross-on goes with --cross-run, --cross-exec, --cross-enter or --cross-doctor"
             "\n  fix: write it like: --cross-on=USER@HOST --cross-run ./app");
    if (line.settings.packages.is_given && !line.settings.fetch.is_given)
        fail("--cross-packages goes with --cross-fetch\n  note: a build takes the sysroot that was fetched "
             "last");
    package_names_check(line.settings.packages.names, "--cross-packages");
    if (line.settings.fetch.is_given || line.settings.from) {
        if (!has_job_after_fetch(&line))
            return run_fetch(&line);
        fetch_before_job(&line);
    } else if (line.settings.lock) {
        fail("--cross-lock goes with --cross-fetch\n  note: a build takes what was fetched last");
    }
    return run_job(arguments, &line);
}
