/* -m32 and -m64 follow the target. */
#include "base/diag.h"
#include "cmdline/gcc_flags.h"
#include "rewrite/passes.h"

void rewrite_machine_size(const struct context *context, struct invocation *invocation)
{
    const struct cpu *cpu = context->target->platform.cpu;
    const struct item *odd_size = invocation_find_trait(invocation, GCC_ODD_LAYOUT);
    if (odd_size && context->route != ROUTE_HOST)
        fail("%s gives the host a data layout that no GPU shares; remove it", odd_size->value);
    intent_bits(invocation); /* refuses a bad --machine */

    bool is_stated = cpu->bits == 64;
    EACH_ITEM (item, invocation) {
        bool is_host_flag = item_is_flag(item, "-m32 -m64");
        if (!is_host_flag && !item_is(item, OPT_MACHINE, OPT_M32, OPT_M64))
            continue;
        const char *bits = is_host_flag  ? item->value + 2
                           : item->value ? item->value
                                         : item->option->short_name + 2;
        /* nvcc knows which compilers take the flag; of ours, only x86-64's is sure to. */
        if (leading_number(bits) == cpu->bits && (!is_host_flag || cpu->machine == EM_X86_64)) {
            is_stated = true;
            continue;
        }
        INVOCATION_DROP(invocation, item, "-m%s is left out: %s is %d-bit %s", bits, context->target->name,
                        cpu->bits, cpu->name);
    }
    if (!is_stated && context->route != ROUTE_HOST) {
        invocation_note(invocation, "-m32: %s is 32-bit", context->target->name);
        invocation_add(invocation, OPT_M32, NULL);
    }
}
