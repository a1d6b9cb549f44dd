/* nvcc takes a backslash in -D for its own. A command written for gcc means it for the macro. */
#include "rewrite/passes.h"

void rewrite_gcc_macros(const struct context *context, struct invocation *invocation)
{
    (void)context;
    if (intent_has_treatment(invocation, TREAT_UNUSED))
        return;
    EACH_ITEM (item, invocation)
        if (item->as_gcc_reads_it)
            item_become(item, OPT_DEFINE, item->as_gcc_reads_it);
}
