/* The flags and libraries of the target's operating system. */
#include "base/diag.h"
#include "context/libc.h"
#include "rewrite/passes.h"

/* nvcc asks q++ about itself with none of the host flags, so it must be told which compiler they choose. */
static void adopt_qnx_variant(struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        const char *variant = item_flag_value(item, "-V", true);
        if (!variant || !*variant)
            continue;
        invocation_note(invocation, "the host flag -V%s becomes --qpp-config", variant);
        item_become(item, OPT_QPP_CONFIG, variant);
    }
}

void rewrite_system(const struct context *context, struct invocation *invocation)
{
    const struct target *target = context->target;
    if (target->platform.os == OS_QNX)
        adopt_qnx_variant(invocation);
    if (target->qpp_config && !invocation_has(invocation, OPT_QPP_CONFIG)) {
        invocation_note(invocation, "--qpp-config %s: from the rule for %s", target->qpp_config,
                        target->name);
        invocation_add(invocation, OPT_QPP_CONFIG, target->qpp_config);
    }
    EACH_ITEM (item, invocation) {
        bool is_absent = item->id == OPT_LIBRARY && strings_contain(target->absent_libraries, item->value);
        if (is_absent || (target->platform.os == OS_QNX && item_is_flag(item, "-pthread")))
            INVOCATION_DROP(invocation, item, "%s%s is left out: on %s it is part of libc",
                            is_absent ? "-l" : "", item->value, target->name);
    }
}

void rewrite_system_link(const struct context *context, struct invocation *invocation)
{
    const struct target *target = context->target;
    if (invocation_has(invocation, OPT_RUN) &&
        target->platform.cpu->machine != build_platform().cpu->machine &&
        target->platform.cpu->machine != EM_386)
        fail("-run cannot start a program for %s on this machine; leave it out, and run the program on the "
             "target or under %s",
             target->name, target->platform.cpu->qemu);
    if (context->route == ROUTE_HOST)
        return;
    EACH_STRING (name, target->system_libraries) {
        invocation_note(invocation, "-l%s: CUDA needs it on %s", name, target->name);
        invocation_add(invocation, OPT_LIBRARY, name);
    }
    if (target->platform.os == OS_MUSL && context->uses_cuda)
        warn("NVIDIA's CUDA runtime needs glibc, so on %s this runs only under a glibc compatibility layer",
             target->name);
}
