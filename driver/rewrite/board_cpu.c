/* Compiles for the board's CPU in a toolkit directory, unless the command names one. */
#include "cmdline/host_words.h"
#include "context/cpu.h"
#include "rewrite/passes.h"

void rewrite_board_cpu(const struct context *context, struct invocation *invocation)
{
    if (!context->frozen || invocation_find_flag(invocation, CPU_FLAGS))
        return;
    const char *cpu = board_cpu(context->target, context->compiler);
    if (!cpu)
        return;
    /* The macros of -mcpu lead Eigen and others to intrinsics that nvcc's front end does not know. */
    const char *flag = format("%s=%s", intent_inputs(invocation) & ROLE_CUDA ? "-mtune" : "-mcpu", cpu);
    invocation_note(invocation, "%s: the command names no CPU, and this suits %s", flag,
                    context->target->name);
    host_words_prepend(invocation, STRINGS(flag));
}
