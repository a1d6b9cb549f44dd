/* Readies a compile by nvcc for a launcher. */
#include "backend/nvcc/lowering.h"

#include "backend/launcher.h"

bool launcher_places_intermediates(const struct context *context)
{
    return launcher_is_sccache(context);
}

void suit_launcher(const struct context *context, struct invocation *invocation)
{
    if (launcher_places_intermediates(context) && invocation_has(invocation, OPT_OBJTEMP)) {
        invocation_note(invocation, "-objtemp is left out: sccache would not find the intermediate files");
        invocation_remove_all(invocation, OPT_OBJTEMP);
    }
    /* Caches know one spelling of each option: "-ccbin=PATH" hides the compiler from ccache, and
       "-target-dir NAME" makes sccache give up. */
    EACH_ITEM (item, invocation)
        if (item->id != OPT_NEWER)
            item_touch(item);
    if (!invocation_has(invocation, OPT_CCBIN))
        invocation_add(invocation, OPT_CCBIN, context->compiler->path);
}
