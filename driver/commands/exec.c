/* --cross-exec: runs a build command with the target's tools in its variables, and first on its PATH. */
#include "base/diag.h"
#include "base/paths.h"
#include "commands/commands.h"
#include "probe/caller.h"
#include "probe/repeats.h"

#include <stdlib.h>

/* Not in the cache, which users may delete: a configured build tree refers to it. Nor may another CUDA_HOME
   or PATH change the tools under such a tree, so those are in the name. */
static const char *directory_for(const struct command_line *line, const struct context *context)
{
    struct settings settings = line->settings;
    settings.allow = NO_STRINGS; /* it is added to a tree that was configured without it */
    struct strings choices = strings_concat(settings_words(&settings), line->words);
    APPEND(&choices, context->toolkit->nvcc, context->compiler->path, context->linker->path);
    const char *name = settings.target ? settings.target : context->target->name;
    return format("%s/%s-%.8s", context->settings.toolkit, name, fingerprint_text(shell_words(choices)));
}

static const struct toolkit_directory *provide(const struct command_line *line, struct context *context,
                                               struct invocation *invocation)
{
    const char *data = xdg_directory("XDG_DATA_HOME", ".local/share");
    if (!data && !line->settings.toolkit)
        fail("--cross-exec has no place for its toolkit directory; set HOME, or name one with "
             "--cross-toolkit=DIR");
    if (!line->settings.toolkit)
        context->settings.toolkit = format("%s/toolkits", data);
    resolve_toolkit_directory(context, invocation);
    if (!line->settings.toolkit)
        context->settings.toolkit = directory_for(line, context);
    if (strpbrk(context->settings.toolkit, BLANKS))
        warn("make and configure cannot run the compilers in %s, whose path has a blank; name another "
             "directory with --cross-toolkit=DIR",
             context->settings.toolkit);
    return provide_toolkit_directory(context, invocation);
}

void exec_build(const struct command_line *line, struct context *context, struct invocation *invocation)
{
    const struct toolkit_directory *directory = provide(line, context, invocation);
    const char *tools = format("%s/" EXEC_FOLDER, directory->path);
    struct strings words = line->settings.exec;
    words = strings_after(words, words.count > 1 && equal(words.at[0], "--"));
    struct strings arguments = strings_after(words, 1);
    const char *name = words.at[0];
    const char *own = format("%s/%s", tools, name);
    const char *program = !strchr(name, '/') && is_program(own) ? own : find_program(name);
    if (!program)
        fail("--cross-exec cannot find the program '%s'; %s", name,
             strchr(name, '=') ? "put env before variables" : "install it, or name it by its path");
    check_build_tree(words, directory->path);
    if (program != own && equal(base_name(name), "cmake"))
        arguments = with_preset_guard(arguments, directory->path);

    struct strings variables = strings_concat(build_variables(directory), exec_variables(directory));
    APPEND(&variables, format(BUILD_VARIABLE "=%s", own_run()),
           format("PATH=%s", strings_join(strings_concat(STRINGS(tools), program_directories()), ":")));
    if (context->is_cross && program != own && is_one_of(base_name(name), "meson meson.py") &&
        !same_file(directory_of(program), tools)) {
        strings_add(&variables, format(MESON_VARIABLE "=%s", program));
        program = format("%s/meson", tools);
    }
    struct command command = {strings_concat(STRINGS(program), arguments), variables};
    if (context->is_cross && builds_wheel(command.argv))
        exit(build_wheels(directory, &command));
    command_exec(&command);
}
