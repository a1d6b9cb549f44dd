/* gcc passes over an object or a library in a compile. */
#include "rewrite/passes.h"

void rewrite_unused_inputs(const struct context *context, struct invocation *invocation)
{
    (void)context;
    bool has_output = invocation_has(invocation, OPT_OUTPUT);
    EACH_ITEM (item, invocation)
        if (has_output && item_is_input(item, ROLE_LINK))
            INVOCATION_DROP(invocation, item,
                            "%s is left out: nothing is linked, and nvcc would count it as a second input",
                            item->value);
}
