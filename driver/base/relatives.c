#include "base/relatives.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { PARENT = 2, START_TIME = 20 };
enum { PAUSE_MICROSECONDS = 10000, PAUSES_OF_GRACE = 200 };

/* /proc/PID/stat reads "PID (NAME) STATE PARENT …", and NAME may hold anything. `index` counts from its
   end. */
static const char *status_field(pid_t process, size_t index)
{
    const char *status = read_text(format("/proc/%d/stat", process), MEBIBYTE);
    struct strings fields = strings_split(status ? strrchr(status, ')') : NULL, " ");
    return fields.count > index ? fields.at[index] : "";
}

static pid_t pid_of(const char *text)
{
    return (pid_t)strtol(text, NULL, 10);
}

static pid_t parent_of(pid_t process)
{
    return pid_of(status_field(process, PARENT));
}

static const char *program_of(pid_t process)
{
    const char *program = link_target(format("/proc/%d/exe", process));
    return program ? program : "";
}

const struct caller *caller_named(const char *names)
{
    for (pid_t process = getppid(); process > 0; process = parent_of(process))
        if (is_one_of(base_name(program_of(process)), names))
            return BOXED(struct caller, program_of(process),
                         strings_in(read_file(format("/proc/%d/cmdline", process), 16 * MEBIBYTE)), process);
    return NULL;
}

const char *caller_name(void)
{
    return base_name(program_of(getppid()));
}

const char *run_of(pid_t process)
{
    return format("%d-%s", process, status_field(process, START_TIME));
}

const char *own_run(void)
{
    return run_of(getpid());
}

const char *build_tool_run(void)
{
    const char *outermost = NULL;
    for (pid_t process = getppid(); process > 0; process = parent_of(process)) {
        const char *name = base_name(program_of(process));
        if (is_one_of(name, "make gmake ninja samu"))
            outermost = run_of(process);
        else if (!is_one_of(name, "sh dash bash busybox cmake ccache"))
            break;
    }
    return outermost;
}

static void add_descendants(struct table **family)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH_STRING (pid, directory_names("/proc"))
            if (made_of(pid, DIGITS) && !table_has(*family, pid) &&
                table_has(*family, status_field(pid_of(pid), PARENT)))
                has_grown |= table_add(family, pid, NULL);
    }
}

void stop_with_descendants(pid_t child, int signal_number)
{
    /* Orphans become our children, so that we can wait for them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct table *family = NULL;
    struct table *signalled = NULL;
    struct table *gone = NULL;
    table_add(&family, format("%d", child), NULL);
    for (int pauses = 0; pauses < 2 * PAUSES_OF_GRACE && HASH_COUNT(gone) < HASH_COUNT(family); pauses++) {
        add_descendants(&family);
        EACH_ENTRY (member, family) {
            int sent = table_add(&signalled, member->key, NULL) ? signal_number : 0;
            waitpid(pid_of(member->key), NULL, WNOHANG);
            if (!table_has(gone, member->key) &&
                kill(pid_of(member->key), pauses < PAUSES_OF_GRACE ? sent : SIGKILL) != 0)
                table_add(&gone, member->key, NULL);
        }
        usleep(PAUSE_MICROSECONDS);
    }
}
