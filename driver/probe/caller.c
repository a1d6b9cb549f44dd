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

static const char *program_of(long process)
{
    const char *program = link_target(format("/proc/%ld/exe", process));
    return program ? program : "";
}

const struct caller *caller_named(const char *names)
{
    for (long process = getppid(); process > 0; process = parent_of(process))
        if (is_one_of(base_name(program_of(process)), names))
            return BOXED(struct caller, program_of(process), arguments_of(process), process);
    return NULL;
}

const char *caller_name(void)
{
    return base_name(program_of(getppid()));
}

const char *run_of(long process)
{
    enum { START_TIME = 20 }; /* counted from the end of the name, which may hold blanks */
    UT_string *status = read_file(format("/proc/%ld/stat", process), MEBIBYTE);
    struct strings fields = strings_split(status ? strrchr(utstring_body(status), ')') : NULL, " ");
    return format("%ld-%s", process, fields.count > START_TIME ? fields.at[START_TIME] : "");
}

const char *own_run(void)
{
    return run_of(getpid());
}

const char *build_tool_run(void)
{
    const char *outermost = NULL;
    for (long process = getppid(); process > 0; process = parent_of(process)) {
        const char *name = base_name(program_of(process));
        if (is_one_of(name, "make gmake ninja samu"))
            outermost = run_of(process);
        else if (!is_one_of(name, "sh dash bash busybox cmake ccache"))
            break;
    }
    return outermost;
}
