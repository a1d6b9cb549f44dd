/* An option that is newer than our table may end the command early, as -ptx does. Taken for a link, or for a
   compile that a cache can hold, that command would lose its output. So nvcc is asked. */
#include "probe/cache.h"
#include "rewrite/passes.h"

static bool stops_before_link(const struct context *context, const struct invocation *invocation)
{
    struct strings argv = STRINGS(context->nvcc, "--dryrun", "-ccbin", context->linker->path, "phase.cu");
    const struct origin *last = NULL;
    EACH_ITEM (item, invocation) {
        /* nvcc may take the new option only together with these. */
        bool is_needed =
            item_is(item, OPT_NEWER, OPT_ENABLE_TILE, OPT_TILE_ONLY, OPT_TILE_PREVIEW, OPT_DLTO, OPT_RDC);
        if (is_needed && item_is_verbatim(item) && item->origin != last)
            strings_extend(&argv, item->origin->words);
        last = item->origin;
    }
    const struct gpu_list *newest = context->toolkit->gpus;
    while (newest && newest->next)
        newest = newest->next;
    strings_add(&argv, newest ? format("-arch=%s", gpu_name(newest->gpu)) : NULL);
    struct captured steps = probe_run(argv, "", NULL);
    return steps.status == 0 && strstr(steps.text, "#$ ") && !strstr(steps.text, "\"a.out\"");
}

void rewrite_unknown_phase(const struct context *context, struct invocation *invocation)
{
    if (!invocation_has(invocation, OPT_NEWER) || invocation->phase < PHASE_COMPILE ||
        !stops_before_link(context, invocation))
        return;
    struct strings names = {0};
    EACH_ITEM (item, invocation)
        if (item->id == OPT_NEWER) {
            item->id = OPT_UNKNOWN_PHASE;
            strings_add_once(&names, item->option->short_name);
        }
    intent_settle(invocation);
    invocation_note(invocation, "with %s, this nvcc stops before the link", strings_join(names, " "));
}
