/* Among flags that clash, the last wins. nvcc gives its host compiler -std first, then what -Xcompiler holds,
   and then its other options, wherever each stood. clang is given them in that order too. */
#include "rewrite/passes.h"

void rewrite_clang_order(const struct context *context, struct invocation *invocation)
{
    (void)context;
    struct item *ranks[3] = {0};
    for (struct item *item; (item = invocation->items);) {
        bool is_late = item_is(item, OPT_OPTIMIZE, OPT_NO_WARNINGS, OPT_WNO_DEPRECATED, OPT_INCLUDE_PATH,
                               OPT_SYSTEM_INCLUDE, OPT_DEFINE, OPT_UNDEFINE, OPT_PRE_INCLUDE, OPT_WERROR,
                               OPT_TEMPLATE_DEPTH, OPT_BACKTRACE_LIMIT, OPT_DEBUG, OPT_PROFILE);
        struct item **rank = &ranks[item_is(item, OPT_STD, OPT_NO_EXCEPTIONS) ? 0 : is_late ? 2 : 1];
        DL_DELETE(invocation->items, item);
        DL_APPEND(*rank, item);
    }
    for (size_t i = 0; i < COUNT(ranks); i++)
        DL_CONCAT(invocation->items, ranks[i]);
}
