/* Code in a shared library must be position-independent, and nvcc sees to that only for its own stub. */
#include "rewrite/passes.h"

static bool makes_shared_library(const struct invocation *invocation, bool *does_nvcc_know)
{
    bool is_asked = *does_nvcc_know = invocation_has(invocation, OPT_SHARED);
    EACH_ITEM (item, invocation)
        is_asked |=
            item_is(item, OPT_HOST_FLAG, OPT_LINKER_FLAG) && is_one_of(item->value, "-shared --shared");
    return is_asked;
}

void rewrite_position_independence(const struct context *context, struct invocation *invocation)
{
    bool has_pic_stub;
    bool is_shared = makes_shared_library(invocation, &has_pic_stub);
    /* Nothing shows what the object of a device link will go into. */
    bool is_device_link = invocation->phase == PHASE_DEVICE_LINK &&
                          !invocation_has(invocation, OPT_CUBIN, OPT_FATBIN, OPT_PTX);
    bool has_sources = is_shared && intent_inputs(invocation) & ROLE_SOURCE;
    bool has_stub = (is_shared || is_device_link) && !has_pic_stub && context->route != ROUTE_HOST;
    /* Hardening flags ask for -fPIE everywhere, which serves no library. */
    const struct item *choice = invocation_find_flag(invocation, "-fpic -fPIC -fno-pic -fno-PIC -fpie -fPIE");
    if ((!has_sources && !has_stub) || (choice && !(is_shared && item_is_flag(choice, "-fpie -fPIE"))))
        return;
    if (choice)
        item_touch(choice); /* nvcc would put a forwarded flag behind ours */
    invocation_add(invocation, OPT_HOST_FLAG, "-fPIC");
    invocation_note(invocation, "-fPIC: %s",
                    is_shared ? "a shared library needs it"
                              : "the object of a device link may go into a shared library");
}
