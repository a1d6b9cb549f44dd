/* Loaded into every twin, so that it sees the board where the original would. It is linked against no libc,
   since it must load with that of any system. */
#include "run/inside.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

static char **arguments;

__attribute__((constructor)) static void remember_arguments(int count, char **values)
{
    (void)count;
    arguments = values;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved */
int uname(struct utsname *names)
{
    int result = (int)syscall(SYS_uname, names);
    if (result == 0) {
        memset(names->machine, 0, sizeof names->machine);
        (void)!readlink(MACHINE_NAME, names->machine, sizeof names->machine - 1);
    }
    return result;
}

/* Nothing can be mounted at /proc/device-tree, and in a container nothing at all. */
static const char *on_board(const char *path, char *buffer)
{
    static const char *const answered[] = {"/proc/cpuinfo", "/proc/device-tree", "/sys/firmware/devicetree"};
    for (size_t i = 0; i < sizeof answered / sizeof *answered; i++)
        if (path && strncmp(path, answered[i], strlen(answered[i])) == 0) {
            snprintf(buffer, PATH_MAX, MACHINE_FILES "%s", path);
            return syscall(SYS_faccessat, AT_FDCWD, buffer, F_OK) == 0 ? buffer : path;
        }
    return path;
}

/* Each passes on as many words as any of them takes, whatever their types. */
#define REDIRECT(name, ...)                                                                                  \
    long redirected_##name(const char *a, const char *b, long c, long d, long e) __asm__(#name);             \
    long redirected_##name(const char *a, const char *b, long c, long d, long e)                             \
    {                                                                                                        \
        static long (*real)(const char *, const char *, ...);                                                \
        char buffer[PATH_MAX];                                                                               \
        if (!real)                                                                                           \
            *(void **)&real = dlsym(RTLD_NEXT, #name);                                                       \
        return real(__VA_ARGS__, c, d, e);                                                                   \
    }
#define PATH_FIRST(name) REDIRECT(name, on_board(a, buffer), b)
#define PATH_SECOND(name) REDIRECT(name, a, on_board(b, buffer))

/* clang-format off */
PATH_FIRST(open) PATH_FIRST(open64) PATH_FIRST(__open_2) PATH_FIRST(fopen) PATH_FIRST(fopen64) PATH_FIRST(opendir)
PATH_FIRST(stat) PATH_FIRST(stat64) PATH_FIRST(lstat) PATH_FIRST(lstat64) PATH_FIRST(access) PATH_FIRST(eaccess)
PATH_SECOND(openat) PATH_SECOND(__openat_2) PATH_SECOND(faccessat) PATH_SECOND(statx)
PATH_SECOND(__xstat) PATH_SECOND(__xstat64) PATH_SECOND(__lxstat) PATH_SECOND(__lxstat64)
    /* clang-format on */

    /* Programs load their plug-ins before they do anything. */
    static void become_original(void)
{
    char own[PATH_MAX] = "";
    char names[PATH_MAX];
    const char *others = getenv(EMULATE_VARIABLE);
    if (readlink("/proc/self/exe", own, sizeof own - 1) <= 0)
        return;
    snprintf(names, sizeof names, "%s %s", others ? others : "", strrchr(own, '/') + 1);
    setenv(EMULATE_VARIABLE, names, 1);
    execvp(arguments[0], arguments);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved */
void *dlopen(const char *path, int flags)
{
    void *(*real)(const char *, int) = NULL;
    char twin[sizeof TWIN_PLUGINS + PATH_MAX] = TWIN_PLUGINS;
    *(void **)&real = dlsym(RTLD_NEXT, "dlopen");
    if (!path || !strchr(path, '/') || !realpath(path, twin + strlen(TWIN_PLUGINS)))
        return real(path, flags);
    void *library = real(twin, flags);
    library = library ? library : real(path, flags);
    if (!library && !strstr(path, "/bfd-plugins/"))
        become_original();
    return library;
}
