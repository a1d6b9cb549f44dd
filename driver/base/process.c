
#include "base/relatives.h"

#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>

#define CAPTURE_LIMIT (16 * MEBIBYTE)

enum {
    POLL_MILLISECONDS = 250,
    LONGEST_ARGUMENT = 131072, /* Linux's MAX_ARG_STRLEN */
};

struct child {
    const char *name;
    pid_t pid;
    int output; /* the pipe that we read, or -1 */
    struct watch watch;
};

static bool sets_same_variable(const char *a, const char *b)
{
    size_t length = strcspn(a, "=");
    return length == strcspn(b, "=") && strncmp(a, b, length) == 0;
}

static char *const *null_terminated(struct strings list)
{
    const char **array = allocate((list.count + 1) * sizeof *array);
    for (size_t i = 0; i < list.count; i++)
        array[i] = list.at[i];
    return (char *const *)array;
}

static char *const *environment_for(const struct command *command)
{
    struct strings result = {0};
    for (char **entry = environ; *entry; entry++) {
        bool is_changed = false;
        EACH_STRING (change, command->environment)
            is_changed |= sets_same_variable(*entry, change);
        if (!is_changed)
            strings_add(&result, *entry);
    }
    EACH_STRING (change, command->environment)
        if (strchr(change, '='))
            strings_add(&result, change);
    return null_terminated(result);
}

void command_exec(const struct command *command)
{
    cleanup_now();
    execve(command->argv.at[0], null_terminated(command->argv), environment_for(command));
    fail("cannot run %s: %s", command->argv.at[0], strerror(errno));
}

void command_exec_as(const char *program, struct strings argv)
{
    cleanup_now();
    execvp(program, null_terminated(argv));
    fail("cannot run %s: %s", program, strerror(errno));
}

static int spawn(struct child *child, const struct command *command, const posix_spawn_file_actions_t *files)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, original_signal_mask());
    child->name = command->argv.at[0];
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    signal(SIGCHLD, SIG_DFL);
    int error = posix_spawn(&child->pid, child->name, files, &attributes, null_terminated(command->argv),
                            environment_for(command));
    posix_spawnattr_destroy(&attributes);
    return error;
}

void watch_release(struct watch watch)
{
    if (!watch.stream)
        return;
    size_t size = utstring_len(watch.text);
    bool is_written =
        fwrite(utstring_body(watch.text), 1, size, watch.stream) == size && fflush(watch.stream) == 0;
    if (!is_written && watch.stream == stdout)
        fail("cannot write to the standard output: %s", strerror(errno));
    utstring_clear(watch.text);
}

static void read_output(struct child *child)
{
    char block[1 << 16];
    ssize_t length;
    while ((length = read(child->output, block, sizeof block)) > 0) {
        buffer_add_bytes(child->watch.text, block, (size_t)length);
        if (utstring_len(child->watch.text) > CAPTURE_LIMIT)
            watch_release(child->watch);
        if (utstring_len(child->watch.text) > CAPTURE_LIMIT) {
            stop_with_descendants(child->pid, SIGKILL);
            fail("%s printed more than %zu MiB when asked about itself"
                 "\n  note: is it the program that you meant?",
                 child->name, CAPTURE_LIMIT / MEBIBYTE);
        }
    }
    if (length == 0 || errno == EIO) { /* which is how a terminal ends */
        close(child->output);
        child->output = -1;
    }
}

static long monotonic_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static int await(struct child *child, int seconds)
{
    sigset_t awaited = *hold_signals();
    sigaddset(&awaited, SIGCHLD);
    sigprocmask(SIG_BLOCK, &awaited, NULL);
    int signals = signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK);
    long waited = 0;
    int status = 0;
    for (;;) {
        bool has_ended = waitpid(child->pid, &status, WNOHANG) != 0;
        if (child->output >= 0)
            read_output(child);
        if (has_ended)
            break;
        if (child->watch.look)
            child->watch.look(child->watch.state);
        struct pollfd events[] = {{signals, POLLIN, 0}, {child->output, POLLIN, 0}};
        long before = monotonic_milliseconds();
        poll(events, COUNT(events), POLL_MILLISECONDS);
        /* Time spent stopped by Ctrl-Z does not count. */
        waited += MIN(monotonic_milliseconds() - before, POLL_MILLISECONDS);
        struct signalfd_siginfo received;
        if (read(signals, &received, sizeof received) > 0 && received.ssi_signo != SIGCHLD) {
            stop_with_descendants(child->pid, (int)received.ssi_signo);
            watch_release(child->watch);
            raise((int)received.ssi_signo); /* pending until the exit handler has cleaned up */
            exit(128 + (int)received.ssi_signo);
        }
        if (seconds && waited >= seconds * 1000L) {
            stop_with_descendants(child->pid, SIGKILL);
            fail("%s did not answer within %d seconds\n  fix: check that it runs by hand", child->name,
                 seconds);
        }
    }
    close(signals);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/* Compilers colour and wrap their messages only on a terminal. */
static bool open_terminal_like(int model, int ends[2])
{
    struct termios settings;
    struct winsize size;
    if (tcgetattr(model, &settings) != 0 || (ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0)
        return false;
    const char *name = unlockpt(ends[0]) == 0 ? ptsname(ends[0]) : NULL;
    if (!name || (ends[1] = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0) {
        close(ends[0]);
        return false;
    }
    settings.c_oflag &= ~(tcflag_t)OPOST;
    tcsetattr(ends[1], TCSANOW, &settings);
    if (ioctl(model, TIOCGWINSZ, &size) == 0)
        ioctl(ends[1], TIOCSWINSZ, &size);
    return true;
}

int command_run_watched(const struct command *command, struct watch watch)
{
    int ends[2] = {-1, -1};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    if (watch.stream) {
        if (!open_terminal_like(fileno(watch.stream), ends) && pipe2(ends, O_CLOEXEC) != 0)
            fail("cannot run %s: %s", command->argv.at[0], strerror(errno));
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        posix_spawn_file_actions_adddup2(&files, ends[1], fileno(watch.stream));
    }
    struct child child = {.output = ends[0], .watch = watch};
    int error = spawn(&child, command, &files);
    posix_spawn_file_actions_destroy(&files);
    if (error)
        fail("cannot run %s: %s", child.name, strerror(error));
    if (watch.stream)
        close(ends[1]);
    int status = await(&child, NO_TIME_LIMIT);
    if (child.output >= 0)
        close(child.output);
    return status;
}

int command_run(const struct command *command)
{
    return command_run_watched(command, (struct watch){0});
}

static struct captured capture(struct strings argv, const char *input, int seconds, struct watch watch)
{
    int ends[2];
    int source = memfd_create("input", MFD_CLOEXEC);
    if (source < 0 || pwrite(source, input, strlen(input), 0) < 0 || pipe2(ends, O_CLOEXEC) != 0)
        fail("cannot run %s: %s", argv.at[0], strerror(errno));
    fcntl(ends[0], F_SETFL, O_NONBLOCK);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, source, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDERR_FILENO);
    struct command command = {
        .argv = argv,
        .environment =
            STRINGS("LC_ALL=C", format("%s=1", PROBE_VARIABLE), "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS",
                    "NVCC_CCBIN", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"),
    };
    watch.text = buffer_new();
    struct child child = {.output = ends[0], .watch = watch};
    int error = spawn(&child, &command, &files);
    posix_spawn_file_actions_destroy(&files);
    close(source);
    close(ends[1]);

    int status = error ? 127 : await(&child, seconds);
    if (child.output >= 0)
        close(child.output);
    return (struct captured){status, error ? strerror(error) : utstring_body(child.watch.text)};
}

struct captured command_capture(struct strings argv, const char *input, int seconds)
{
    return capture(argv, input, seconds, (struct watch){0});
}

struct captured command_capture_slow(struct strings argv, void (*look)(void *state), void *state)
{
    return capture(argv, "", NO_TIME_LIMIT, (struct watch){.look = look, .state = state});
}

const char *command_check(struct strings argv, const char *what)
{
    struct captured result = command_capture(argv, "", NO_TIME_LIMIT);
    if (result.status != 0)
        fail("cannot %s\n  note: %s says:\n%s", what, base_name(argv.at[0]), trimmed(result.text));
    return result.text;
}

struct captured command_capture_own(struct strings arguments)
{
    /* We refuse to run inside a probe, so the mark of one is taken off. */
    struct strings self = STRINGS("/usr/bin/env", "-u", PROBE_VARIABLE, own_path());
    return command_capture(strings_concat(self, arguments), "", NO_TIME_LIMIT);
}

sigset_t passed_signals(void)
{
    static const int passed[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT(passed); i++)
        sigaddset(&signals, passed[i]);
    return signals;
}

pid_t delegate_start(void)
{
    sigset_t signals = passed_signals();
    hold_signals(); /* so that the child gets our first mask back */
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    fflush(NULL);
    pid_t child = fork();
    if (child < 0)
        fail("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        cleanup_disown();
    }
    return child;
}

int delegate_await(pid_t child)
{
    sigset_t signals = passed_signals();
    for (;;) {
        int status = 0;
        siginfo_t received;
        if (waitpid(child, &status, WNOHANG) != 0)
            return status;
        if (sigwaitinfo(&signals, &received) > 0 && received.si_signo != SIGCHLD &&
            received.si_code != SI_KERNEL)
            kill(child, received.si_signo);
    }
}

int delegate_outcome(int status)
{
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    cleanup_now();
    sigset_t signals = passed_signals();
    signal(WTERMSIG(status), SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
    /* The core that matters is the child's. */
    prctl(PR_SET_DUMPABLE, 0);
    raise(WTERMSIG(status));
    return 128 + WTERMSIG(status);
}

bool command_fits_exec(const struct command *command)
{
    size_t size = 4096; /* room for the changes to the environment */
    for (char **entry = environ; *entry; entry++)
        size += strlen(*entry) + 1 + sizeof *entry;
    EACH_STRING (argument, command->argv) {
        if (strlen(argument) >= LONGEST_ARGUMENT)
            return false;
        size += strlen(argument) + 1 + sizeof argument;
    }
    /* glibc reports a quarter of the stack limit, but the kernel never allows more than 6 MiB. */
    return size < (size_t)sysconf(_SC_ARG_MAX) && size < 6 * MEBIBYTE;
}

const char *shell_quoted(const char *word)
{
    if (made_of(word, ALPHANUMERIC "%+,-./:=@_"))
        return word;
    return format("'%s'", replace_all(word, "'", "'\\''"));
}

const char *shell_words(struct strings words)
{
    return strings_join(strings_mapped(words, shell_quoted), " ");
}

const char *command_text(const struct command *command)
{
    struct strings words = command->environment.count ? STRINGS("env") : NO_STRINGS;
    EACH_STRING (change, command->environment)
        if (!strchr(change, '='))
            APPEND(&words, "-u", change);
    EACH_STRING (change, command->environment)
        if (strchr(change, '='))
            strings_add(&words, change);
    return shell_words(strings_concat(words, command->argv));
}
