#include "resolve/resolve.h"

#include "base/diag.h"
#include "cmdline/parse.h"

const struct need needs[] = {
    {resolve_target, "target"},
    {resolve_sysroot, "sysroot"},
    /* First what no host compiler could mend, so that nobody installs one in vain. */
    {resolve_toolkit, "toolkit"},
    {resolve_runtime, NULL},
    {resolve_compiler, "compiler"},
    {resolve_cuda_files, "CUDA libraries"},
    {resolve_route, NULL},
    {0},
};

void resolve(struct context *context, struct invocation *invocation)
{
    for (const struct need *need = needs; need->meet; need++) {
        const char *missing = need->meet(context, invocation);
        if (missing)
            fail("%s", missing);
    }
}

struct invocation *context_parse(const struct context *context, struct strings words)
{
    return parse_words(words, context->toolkit ? context->toolkit->options : NULL);
}
