#include "probe/caller.h"

#include "base/files.h"
#include "base/paths.h"

#include <stdlib.h>
#include <unistd.h>

static long parent_of(long process)
{
    UT_string *status = read_file(format("/proc/%ld/status", process), MEBIBYTE);
    const char *parent = status ? after_marker(utstring_body(status), "\nPPid:") : NULL;
    return parent ? strtol(parent, NULL, 10) : 0;
}

static struct strings arguments_of(long process)
{
    struct strings argv = {0};
    UT_string *text = read_file(format("/proc/%ld/cmdline", process), 16 * MEBIBYTE);
    for (size_t at = 0; text && at < utstring_len(text); at += strlen(strings_last(argv)) + 1)
        strings_add(&argv, utstring_body(text) + at);
    return argv;
}

const struct caller *caller_named(const char *names)
{
    for (long process = getppid(); process > 0; process = parent_of(process)) {
        const char *program = link_target(format("/proc/%ld/exe", process));
        if (program && is_one_of(base_name(program), names))
            return BOXED(struct caller, program, arguments_of(process));
    }
    return NULL;
}
