/* --cross-exec: runs a build command with the target's tools in its variables, and first on its PATH. */
#include "base/relatives.h"
#include "probe/repeated_warnings.h"
#include "resolve/resolve.h"
#include "store/places.h"
#include "toolkit/build_environment.h"
#include "toolkit/jobs.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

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
    settings.allow = NO_STRINGS; /* it is added to a tree that was configured without it */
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

/* The build gets the signals that are sent to us alone, and does not outlive us. The terminal's reach it by
   themselves. Unlike a compiler, it decides what they mean: it may be a shell. Returns the wait status. */
static int await_build(pid_t build, const sigset_t *signals)
{
    for (;;) {
        int status = 0;
        siginfo_t received;
        if (waitpid(build, &status, WNOHANG) != 0)
            return status;
        if (sigwaitinfo(signals, &received) > 0 && received.si_signo != SIGCHLD &&
            received.si_code != SI_KERNEL)
            kill(build, received.si_signo);
    }
}

static int run_as_child(const struct front *front, const char *program, struct strings arguments)
{
    static const int passed[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT(passed); i++)
        sigaddset(&signals, passed[i]);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);
    pid_t build = fork();
    if (build < 0)
        fail("cannot run %s: %s", program, strerror(errno));
    if (build == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        cleanup_disown();
        become_build_tool(front, program, arguments);
    }
    int status = await_build(build, &signals);
    if (WIFSIGNALED(status)) {
        cleanup_now();
        signal(WTERMSIG(status), SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &signals, NULL);
        raise(WTERMSIG(status));
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int exec_build(const struct command_line *line)
{
    struct context *context = context_open(line);
    const struct toolkit_directory *directory = provide(line, context);
    struct strings words = line->settings.exec;
    words = strings_after(words, words.count > 1 && equal(words.at[0], "--"));
    const char *name = words.at[0];
    const char *own = format("%s/" EXEC_FOLDER "/%s", directory->path, name);
    const char *program = !strchr(name, '/') && is_program(own) ? own : find_program(name);
    if (!program)
        fail("--cross-exec cannot find the program '%s'\n  fix: %s", name,
             strchr(name, '=') ? "put env before variables" : "install it, or name it by its path");
    struct strings variables = exec_variables(directory);
    strings_add(&variables, format(BUILD_VARIABLE "=%s", own_run()));
    if (!context->is_cross) {
        build_enter(variables);
        become_build_tool(&directory->front, program, strings_after(words, 1));
    }
    check_python_of_wheel(context, program, words);
    const struct escape_watch *watch = escape_watch_start(&variables);
    build_enter(variables);
    int status = run_as_child(&directory->front, program, strings_after(words, 1));
    if (status == 0)
        escape_watch_finish(watch, context, words);
    return status;
}
