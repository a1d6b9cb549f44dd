/* Compiles several architectures at once when make has job slots to spare. nvcc takes a slot for each
   further thread and gives it back, so it never runs more than make allows. */
#include "base/paths.h"
#include "context/gpus.h"
#include "rewrite/passes.h"

#include <sys/stat.h>

/* Before 4.4, make names its pipe in MAKEFLAGS even where it has closed it, and nvcc would then fail. */
static bool has_jobserver(void)
{
    const char *address = NULL;
    for (const char *rest = environment("MAKEFLAGS");
         rest && (rest = after_marker(rest, "--jobserver-auth="));)
        address = slice(rest, strcspn(rest, " "));
    if (!address)
        return false;
    struct stat reader;
    struct stat writer;
    if (starts_with(address, "fifo:"))
        return stat(after_marker(address, ":"), &reader) == 0 && S_ISFIFO(reader.st_mode);
    return made_of(address, DIGITS ",") && fstat(leading_number(address), &reader) == 0 &&
           fstat(leading_number(after_marker(address, ",")), &writer) == 0 && S_ISFIFO(reader.st_mode) &&
           reader.st_ino == writer.st_ino;
}

void rewrite_threads(const struct context *context, struct invocation *invocation)
{
    if (!has_jobserver() || !toolkit_has_option(context->toolkit, "--jobserver") ||
        context->settings.launcher)
        return;
    /* With threads, the commands that nvcc prints change, and build systems read those. */
    if (invocation_has(invocation, OPT_THREADS, OPT_VERBOSE, OPT_DRYRUN))
        return;
    int threads = 0;
    EACH (const struct gpu_request, request, requested_gpus(context, invocation))
        threads += request->code.form == GPU_SASS;
    if (threads < 2)
        return;
    invocation_note(invocation, "-t%d --jobserver: make has job slots to share among the architectures",
                    threads);
    invocation_add(invocation, OPT_THREADS, format("%d", threads));
    invocation_set(invocation, OPT_JOBSERVER, NULL);
}
