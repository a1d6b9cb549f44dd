/* bionic's _FORTIFY_SOURCE overloads functions by an attribute of clang's, which older front ends ignore:
   they then find open() ambiguous, and bcopy() defined twice. The NDK's build files always set it. */
#include "base/version.h"
#include "rewrite/passes.h"
#include "target/release.h"

static bool asks_for_checks(const struct item *item)
{
    const char *macro = item->id == OPT_DEFINE ? item->value : item_flag_value(item, "-D", true);
    if (item_is_flag(item, "-Wp,*"))
        macro = after_marker(item->value, ",-D");
    return is_one_of(macro, "_FORTIFY_SOURCE _FORTIFY_SOURCE=*") && !ends_with(macro, "=0");
}

void rewrite_fortify(const struct context *context, struct invocation *invocation)
{
    int version = context->toolkit->version;
    if (context->target->platform.os != OS_ANDROID || !context->compiler->is_clang ||
        release_has(version, OVERLOADS_BY_OBJECT_SIZE))
        return;
    bool is_hidden = false;
    EACH_ITEM (item, invocation)
        if (asks_for_checks(item)) {
            item->hidden_from |= ROLE_CUDA;
            is_hidden = true;
        }
    if (is_hidden)
        invocation_warn(invocation,
                        "not applying _FORTIFY_SOURCE to CUDA sources: nvcc %s cannot read bionic's checks; "
                        "--cross-backend=clang keeps them",
                        version_text(version));
}
