/* A command that builds wheels, under --cross-exec. */
#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "commands/commands.h"
#include "context/python.h"

#include <stdio.h>
#include <unistd.h>

#define PYTHON_PROGRAMS "python* pip pip3*"

bool builds_wheel(struct strings command)
{
    const char *tool = base_name(command.at[0]);
    if (!is_one_of(tool, PYTHON_PROGRAMS))
        return equal(tool, "pyproject-build") ||
               (is_one_of(tool, "uv poetry pdm hatch maturin") && strings_contain(command, "build"));
    for (size_t i = 1; i < command.count; i++)
        if (is_one_of(base_name(command.at[i]), "wheel setup.py") ||
            (equal(command.at[i - 1], "-m") && equal(command.at[i], "build")))
            return true;
    return false;
}

/* A wheel is built for the Python that runs the build. */
static void check_python(const struct context *context, const char *program)
{
    /* "Python 3.11.2", or "pip 25.0 from … (python 3.11)" */
    const char *answer = command_capture(STRINGS(program, "--version"), "", NO_TIME_LIMIT).text;
    const char *version = after_prefix(answer, "Python ");
    require_targets_python(context, version_parse(version ? version : after_marker(answer, "(python ")),
                           program);
}

/* Where the command may put them, by their identity. An index serves none with a plain linux_ tag. */
static struct table *local_wheels(struct strings command)
{
    struct table *wheels = NULL;
    EACH_STRING (word, strings_concat(STRINGS("."), strings_after(command, 1))) {
        const char *place = *word == '-' && strchr(word, '=') ? after_marker(word, "=") : word;
        EACH_STRING (pattern, STRINGS("*-linux_*.whl", "dist/*-linux_*.whl"))
            EACH_STRING (wheel, paths_matching(place, pattern))
                table_add(&wheels, file_identity(wheel), (void *)wheel);
    }
    return wheels;
}

int build_wheels(const struct toolkit_directory *directory, const struct command *command)
{
    if (is_one_of(base_name(command->argv.at[0]), PYTHON_PROGRAMS))
        check_python(directory->context, command->argv.at[0]);
    struct table *before = local_wheels(command->argv);
    int status = command_run(command);
    /* Its links were judged, but a build packs whatever an earlier one has left. */
    EACH_ENTRY (wheel, status ? NULL : local_wheels(command->argv)) {
        if (table_has(before, wheel->key))
            continue;
        const char *path = wheel->value;
        struct captured verdict = command_capture(
            STRINGS(inspector_path(), "check", "", format("--cross-cuda=%s", directory->path), path), "",
            NO_TIME_LIMIT);
        if (!verdict.status)
            continue;
        unlink(path);
        fputs(verdict.text, stderr);
        fail(
            "%s was removed; if the project's build folder is from a build for another machine, delete that, "
            "and build again",
            path);
    }
    return status;
}
