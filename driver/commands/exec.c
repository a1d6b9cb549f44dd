/* --cross-exec: runs a build command with the target's tools in its variables, and first on its PATH. */
#include "base/diag.h"
#include "base/paths.h"
#include "commands/commands.h"
#include "export/directory.h"

/* Not in the cache, which users may delete: a configured build tree refers to it. */
static const char *directory_for(const struct command_line *line)
{
    const char *data = xdg_directory("XDG_DATA_HOME", ".local/share");
    if (!data)
        fail("--cross-exec has no place for its toolkit directory; set HOME, or name one with "
             "--cross-toolkit=DIR");
    const char *name = line->settings.target ? line->settings.target : line->settings.prefix;
    const char *choices = shell_words(strings_concat(settings_words(&line->settings), line->words));
    return format("%s/toolkits/%s-%.8s", data, name ? name : "unnamed", fingerprint_text(choices));
}

/* A setting that names this machine's `program`; null if the user has set it, or there is no such program. */
static const char *native_tool(const char *variable, const char *program)
{
    const char *path = environment(variable) ? NULL : find_program(program);
    return path ? format("%s=%s", variable, path) : NULL;
}

void exec_build(const struct command_line *line, struct context *context, struct invocation *invocation)
{
    struct settings *settings = &context->settings;
    settings->toolkit = settings->toolkit ? settings->toolkit : directory_for(line);
    const struct toolkit_directory *directory = provide_toolkit_directory(context, invocation);
    const char *tools = format("%s/" EXEC_FOLDER, directory->path);

    const char *name = settings->exec.at[0];
    const char *own = format("%s/%s", tools, name);
    const char *program = !strchr(name, '/') && is_program(own) ? own : find_program(name);
    if (!program)
        fail("--cross-exec cannot find the program '%s'; install it, or name it by its path", name);
    struct command command = {strings_concat(STRINGS(program), strings_after(settings->exec, 1)),
                              build_variables(directory)};
    struct strings flags = STRINGS(shell_words(directory->link_flags), environment("LDFLAGS"));
    APPEND(&command.environment, format("LDFLAGS=%s", strings_join(flags, " ")),
           format("PATH=%s", strings_join(strings_concat(STRINGS(tools), program_directories()), ":")));
    strings_add(&command.environment, native_tool("CC_FOR_BUILD", "cc"));
    strings_add(&command.environment, native_tool("CXX_FOR_BUILD", "c++"));
    command_exec(&command);
}
