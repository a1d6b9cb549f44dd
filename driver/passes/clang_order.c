/* Among flags that clash, the last wins. nvcc gives its host compiler -std first, then what -Xcompiler holds,
   and then its other options, wherever each stood. clang is given them in that order too. */
#include "passes/passes.h"

/* nvcc passes on only the last -O, and none for 0. clang has no level above 3. */
static void keep_one_level(struct invocation *invocation)
{
    const char *given = invocation_value(invocation, OPT_OPTIMIZE);
    char *end = NULL;
    long level = given ? strtol(given, &end, 0) : 0;
    if (!given || *end || level < 0)
        return;
    invocation_remove_all(invocation, OPT_OPTIMIZE);
    if (level)
        invocation_add(invocation, OPT_OPTIMIZE, format("%ld", level < 3 ? level : 3));
}

/* clang would complain of every flag for the preprocessor. */
static void excuse_assembly(struct invocation *invocation)
{
    EACH_ITEM (item, invocation)
        if (item_is_input(item, ROLE_SOURCE) && is_one_of(suffix_of(item->value), ".s .i .ii") &&
            !invocation_find_flag(invocation, "-Qunused-arguments"))
            invocation_add(invocation, OPT_HOST_FLAG, "-Qunused-arguments");
}

void rewrite_clang_order(const struct context *context, struct invocation *invocation)
{
    (void)context;
    keep_one_level(invocation);
    excuse_assembly(invocation);
    enum { EARLY, MIDDLE, LATE, RANKS };
    struct item *ranks[RANKS] = {0};
    for (struct item *item; (item = invocation->items);) {
        bool is_late = item_is(item, OPT_OPTIMIZE, OPT_NO_WARNINGS, OPT_WNO_DEPRECATED, OPT_INCLUDE_PATH,
                               OPT_SYSTEM_INCLUDE, OPT_DEFINE, OPT_UNDEFINE, OPT_PRE_INCLUDE, OPT_WERROR,
                               OPT_TEMPLATE_DEPTH, OPT_BACKTRACE_LIMIT, OPT_DEBUG, OPT_PROFILE);
        struct item **rank = &ranks[item_is(item, OPT_STD, OPT_NO_EXCEPTIONS) ? EARLY
                                    : is_late                                 ? LATE
                                                                              : MIDDLE];
        DL_DELETE(invocation->items, item);
        DL_APPEND(*rank, item);
    }
    for (size_t i = 0; i < RANKS; i++)
        DL_CONCAT(invocation->items, ranks[i]);
}
