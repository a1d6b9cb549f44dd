#include "base/descendants.h"

#include "base/files.h"
#include "base/paths.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 10000, PAUSES_OF_GRACE = 200 };

static pid_t pid_of(const char *text)
{
    return (pid_t)strtol(text, NULL, 10);
}

/* /proc/PID/stat reads "PID (NAME) STATE PARENT …", and NAME may hold anything. */
static const char *parent_of(const char *pid)
{
    const UT_string *status = read_file(format("/proc/%s/stat", pid), MEBIBYTE);
    const char *rest = status ? strrchr(utstring_body(status), ')') : NULL;
    return rest && strlen(rest) > 4 ? format("%d", pid_of(rest + 4)) : "";
}

static void add_descendants(struct table **family)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        EACH_STRING (pid, directory_names("/proc"))
            if (made_of(pid, DIGITS) && !table_has(*family, pid) && table_has(*family, parent_of(pid)))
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
