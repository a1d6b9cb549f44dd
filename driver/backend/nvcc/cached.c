/* Readies a compile by nvcc for a launcher. */
#include "backend/nvcc/lowering.h"

void suit_launcher(const struct context *context, struct invocation *invocation)
{
    /* Caches know one spelling of each option: "-ccbin=PATH" hides the compiler from ccache, and
       "-target-dir NAME" makes sccache give up. */
    EACH_ITEM (item, invocation)
        if (item->id != OPT_NEWER)
            item_touch(item);
    if (!invocation_has(invocation, OPT_CCBIN))
        invocation_add(invocation, OPT_CCBIN, context->compiler->path);
}
