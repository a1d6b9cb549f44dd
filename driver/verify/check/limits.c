#include "verify/check/check.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>

enum { MOST_MEBIBYTES = 2048, MOST_CPU_SECONDS = 60 };

static const char *volatile complaint;

void limit_memory(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    if (limit.rlim_cur > (rlim_t)MOST_MEBIBYTES << 20)
        limit.rlim_cur = (rlim_t)MOST_MEBIBYTES << 20;
    setrlimit(RLIMIT_DATA, &limit);
}

static void give_up(int signal_number)
{
    (void)signal_number;
    (void)!write(STDERR_FILENO, complaint, strlen(complaint));
    _exit(1);
}

void limits_start_on(const char *name)
{
    complaint =
        format("nvcc-cross: error: %s takes more than %d seconds to read, so it is damaged or too large"
               "\n  fix: check the other files without it\n",
               name, MOST_CPU_SECONDS);
    out_of_memory_detail = format(" at %s, which is damaged or too large, or one file too many"
                                  "\n  fix: check fewer at once",
                                  name);
    signal(SIGPROF, give_up);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MOST_CPU_SECONDS}, NULL);
}
