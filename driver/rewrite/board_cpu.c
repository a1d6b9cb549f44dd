/* Compiles for the board's CPU in a toolkit directory, unless the command names one. */
#include "cmdline/host_words.h"
#include "context/cpu.h"
#include "rewrite/passes.h"

void rewrite_board_cpu(const struct context *context, struct invocation *invocation)
{
    if (!context->frozen || invocation_find_flag(invocation, CPU_FLAGS))
        return;
    const char *flag = board_cpu_flag(context->target, context->compiler);
    if (!flag)
        return;
    invocation_note(invocation, "%s: the command names no CPU, and this suits %s", flag,
                    context->target->name);
    host_words_prepend(invocation, STRINGS(flag));
}
