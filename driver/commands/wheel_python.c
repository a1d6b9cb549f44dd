/* A wheel is built for the Python that runs the build, so that must be the target's version. */
#include "base/paths.h"
#include "base/version.h"
#include "commands/commands.h"
#include "context/python.h"

static bool builds_wheel(const char *tool, struct strings arguments)
{
    if (!is_one_of(tool, "python* pip pip3*"))
        return false;
    for (size_t i = 0; i < arguments.count; i++)
        if (is_one_of(base_name(arguments.at[i]), "wheel setup.py") ||
            (i && equal(arguments.at[i - 1], "-m") && equal(arguments.at[i], "build")))
            return true;
    return false;
}

void check_python(const struct context *context, const char *program, struct strings arguments)
{
    if (!context->is_cross || !builds_wheel(base_name(program), arguments))
        return;
    /* "Python 3.11.2", or "pip 25.0 from … (python 3.11)" */
    const char *answer = command_capture(STRINGS(program, "--version"), "", NO_TIME_LIMIT).text;
    const char *version = after_prefix(answer, "Python ");
    require_targets_python(context, version_parse(version ? version : after_marker(answer, "(python ")),
                           program);
}
