/* Some of gcc's flags became options of nvcc, which then gives them to its own front end alone. C and C++
   sources never pass through that, and would lose them. */
#include "rewrite/passes.h"

/* What gcc calls it; null for another option. */
static const char *host_flag_of(const struct item *item, const char *value)
{
    if (item->id == OPT_WERROR)
        return equal(value, "conversion") ? "-Werror=conversion" : NULL;
    if (item->id == OPT_MAX_ERRORS)
        return format("-fmax-errors=%s", value);
    return item->id == OPT_WCONVERSION ? "-Wconversion" : NULL;
}

/* The other routes spell the first two from the table. */
static unsigned roles_that_lose(const struct context *context, const struct item *item)
{
    if (context->route != ROUTE_NVCC)
        return item->id == OPT_WERROR ? ROLE_SOURCE : 0;
    bool is_useless = item->id == OPT_MAX_ERRORS && context->compiler->is_clang;
    return is_useless ? 0 : ROLE_C | ROLE_CXX;
}

/* In nvcc's spellings, such as -Werror reorder,conversion, for an nvcc that lacks the kind. */
static void hand_conversion_to_host(struct invocation *invocation, struct item *item)
{
    struct strings others = {0};
    EACH_STRING (kind, strings_split(item->value, ","))
        strings_add(&others, equal(kind, "conversion") ? NULL : kind);
    invocation_note(invocation, "-Werror=conversion goes to the host compiler: this nvcc lacks that kind");
    if (others.count)
        invocation_insert(invocation, item, OPT_WERROR, strings_join(others, ","));
    item_become(item, OPT_HOST_FLAG, "-Werror=conversion");
}

void rewrite_adopted_flags(const struct context *context, struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        if (item_is_flag(item, "-stdlib=libstdc++") && !context->compiler->is_clang &&
            !compiler_takes_flag(context->compiler, item->value))
            INVOCATION_DROP(invocation, item, "%s is left out: gcc has no other", item->value);
        if (item->id == OPT_WERROR && strings_contain(strings_split(item->value, ","), "conversion") &&
            context->toolkit && !toolkit_has_option(context->toolkit, "--Wconversion"))
            hand_conversion_to_host(invocation, item);
        if (!item_is(item, OPT_WERROR, OPT_MAX_ERRORS, OPT_WCONVERSION))
            continue;
        unsigned roles = roles_that_lose(context, item);
        struct strings values = item->value ? strings_split(item->value, ",") : STRINGS("");
        EACH_STRING (value, values) {
            const char *flag = host_flag_of(item, value);
            if (!flag || !(intent_inputs(invocation) & roles))
                continue;
            invocation_insert(invocation, item, OPT_HOST_FLAG, flag)->hidden_from =
                (ROLE_SOURCE | ROLE_LINK) & ~roles;
            invocation_note(invocation,
                            "%s goes to the host compiler too: nvcc keeps it for its own front end", flag);
        }
    }
}
