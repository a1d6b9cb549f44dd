/* --cross-exec: runs a build command with the target's tools in its variables, and first on its PATH. */
#include "base/relatives.h"
#include "probe/repeated_warnings.h"
#include "resolve/resolve.h"
#include "run/board.h"
#include "run/emulator.h"
#include "store/places.h"
#include "toolkit/build_environment.h"
#include "toolkit/jobs.h"

static const char *named_after(const char *stem, struct strings choices)
{
    return format("%s-%.8s", stem, fingerprint_text(shell_words(choices)));
}

/* A new lock file brings other parts, which must reach the trees that exist. */
static const char *lasting_name(const char *tool)
{
    return is_fetched(tool) ? "fetched" : tool;
}

/* Not in the cache, which users may delete: a configured build tree refers to it. Nor may another CUDA_HOME
   or PATH change the tools under such a tree, so those are in the name. */
static const char *directory_for(const struct command_line *line, const struct context *context)
{
    struct settings settings = line->settings;
    /* These are added for a tree that was configured without them. */
    settings.allow = NO_STRINGS;
    settings.on = NULL;
    struct strings choices = strings_concat(settings_words(&settings), line->words);
    struct strings tools = STRINGS(context->toolkit->nvcc, context->compiler->path, context->linker->path);
    const char *stem =
        format("%s/%s", context->settings.toolkit, settings.target ? settings.target : context->target->name);
    /* Trees that an earlier release configured refer to this one. */
    const char *exact = named_after(stem, strings_concat(choices, tools));
    return is_directory(exact)
               ? exact
               : named_after(stem, strings_concat(choices, strings_mapped(tools, lasting_name)));
}

static const struct toolkit_directory *provide(const struct command_line *line, struct context *context)
{
    if (!line->settings.toolkit)
        context->settings.toolkit = store_path(STORE_TOOLKITS);
    resolve_toolkit_directory(context, line->words);
    if (!line->settings.toolkit)
        context->settings.toolkit = directory_for(line, context);
    if (strpbrk(context->settings.toolkit, BLANKS))
        warn("make and configure cannot run the compilers in %s, whose path has a blank"
             "\n  fix: name another directory with --cross-toolkit=DIR",
             context->settings.toolkit);
    return provide_toolkit_directory(context, choices_made(context, line->words));
}

int exec_build(const struct command_line *line)
{
    struct context *context = context_open(line);
    const struct toolkit_directory *directory = provide(line, context);
    struct strings words = line->settings.exec;

    const char *name = words.at[0];
    const char *own = format("%s/" EXEC_FOLDER "/%s", directory->path, name);
    const char *program = !strchr(name, '/') && is_program(own) ? own : find_program(name);
    if (!program)
        fail("--cross-exec cannot find the program '%s'\n  fix: %s", name,
             strchr(name, '=') ? "put env before variables"
                               : with_entering("install it, or name it by its path", context));
    struct strings variables = exec_variables(directory);
    strings_add(&variables, format(BUILD_VARIABLE "=%s", own_run()));
    if (!context->is_cross && context->settings.on)
        fail("%s is built natively here, so --cross-exec would run its tests here and not on the board"
             "\n  fix: build first, and then run each program with --cross-on and --cross-run",
             context->target->name);
    if (!context->is_cross) {
        build_enter(variables);
        become_build_tool(&directory->front, program, strings_after(words, 1));
    }
    check_python_of_wheel(context, program, words);
    const struct escape_watch *watch = escape_watch_start(&variables);
    struct strings for_binfmt = target_is_foreign(context->target)
                                    ? binfmt_variables(directory->emulation, context->target->platform)
                                    : NO_STRINGS;
    strings_extend(&variables, for_binfmt);
    /* Before the build, so that a password is asked for on a quiet terminal. */
    if (line->settings.on)
        strings_add(&variables, format(BOARD_VARIABLE "=%s", board_connect(context)->address));
    build_enter(variables);
    if (line->settings.on)
        setenv(BASELINE_VARIABLE, environment_baseline(), 1);
    pid_t build = delegate_start();
    if (build == 0)
        become_build_tool(&directory->front, program, strings_after(words, 1));
    int status = delegate_outcome(delegate_await(build));
    if (status == 0)
        escape_watch_finish(watch, context, words);
    else if (!for_binfmt.count)
        escape_watch_explain_failure(watch, context, words);
    return status;
}
