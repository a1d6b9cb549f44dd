/* The wheels that are built under --cross-exec. */
#include "passes/python.h"
#include "toolkit/jobs.h"

static bool builds_wheel(struct strings command)
{
    for (size_t i = 1; i < command.count; i++)
        if (is_one_of(base_name(command.at[i]), "wheel setup.py") ||
            (equal(command.at[i - 1], "-m") && equal(command.at[i], "build")))
            return true;
    return false;
}

void check_python_of_wheel(const struct context *context, const char *program, struct strings command)
{
    if (!is_one_of(base_name(program), "python* pip pip3*") || !builds_wheel(command))
        return;
    /* "Python 3.11.2", or "pip 25.0 from … (python 3.11)" */
    const char *answer = command_capture(STRINGS(program, "--version"), "", NO_TIME_LIMIT).text;
    const char *version = after_prefix(answer, "Python ");
    require_targets_python(context, version_parse(version ? version : after_marker(answer, "(python ")),
                           program);
}

/* Its links were judged, but a build packs whatever an earlier one has left. */
int check_new_wheel(const struct front *front, const char *path)
{
    struct strings allowed = choices_of(front)->settings.allow;
    struct captured verdict = command_capture(
        STRINGS(helper_path("inspect"), "check-built", "", format("--cross-cuda=%s", front->directory), path),
        "", NO_TIME_LIMIT);
    if (!verdict.status && !after_marker(format("\n%s", verdict.text), "\nwarning "))
        return 0;
    fputs(verdict.text, stderr);
    if (!verdict.status) {
        warn("%s may not load on the target as it is\n  fix: put right what the table names, and then run "
             "--cross-check on it",
             path);
        return 0;
    }
    if (!strstr(verdict.text, "FAILS")) {
        warn("%s could not be checked\n  fix: try it with --cross-check", path);
        return 0;
    }
    bool is_kept = check_is_allowed(allowed, CHECK_WHEEL);
    if (!is_kept)
        unlink(path);
    refuse(allowed, CHECK_WHEEL,
           "%s will not load on the target%s"
           "\n  fix: if the project's build folder is from a build for another machine, delete that, and "
           "build again",
           path, is_kept ? "" : ", and was removed");
    return 0;
}
