/* Drops flags that only this machine's gcc can follow: its CPU's in a cross build, its own under clang. */
#include "base/paths.h"
#include "cmdline/gcc_flags.h"
#include "resolve/named_compiler.h"
#include "rewrite/passes.h"

static const struct compiler *native_compiler(const struct context *context)
{
    const char *path = find_program("g++");
    path = path ? path : find_program("gcc");
    path = path ? path : context->compiler->path;
    const struct compiler *compiler = compiler_identify(NO_STRINGS, path);
    return !compiler->problem && platform_equal(compiler->platform, build_platform()) ? compiler : NULL;
}

/* No list could keep up with x86's or gcc's flags, so the two compilers are asked. One that neither takes
   is a mistake, which the target's compiler reports. */
static bool is_foreign(const struct context *context, const char *flag)
{
    if (ends_with(flag, "=native"))
        return context->is_cross;
    bool is_alike = !context->compiler->is_clang && context->target->platform.cpu == build_platform().cpu;
    bool can_ask = context->compiler->version != 0;
    if (is_alike || (can_ask && compiler_takes_flag(context->compiler, flag)))
        return false;
    const struct compiler *native = native_compiler(context);
    return native && compiler_takes_flag(native, flag);
}

void rewrite_foreign_flags(const struct context *context, struct invocation *invocation)
{
    bool is_clang = context->route == ROUTE_CLANG;
    const char *suspects = is_clang ? "-m* -f*" : context->is_cross ? "-m* -fcf-protection*" : "";
    struct table *judged = NULL;
    struct strings dropped = {0};
    EACH_ITEM (item, invocation) {
        if (!item_is_flag(item, suspects) || item->argument || gcc_flag_traits(item->value) & GCC_LINKS)
            continue;
        if (!table_has(judged, item->value)) {
            bool is_dropped = is_foreign(context, item->value);
            table_add(&judged, item->value, is_dropped ? item : NULL);
            strings_add(&dropped, is_dropped ? item->value : NULL);
        }
        if (table_get(judged, item->value))
            invocation_remove(invocation, item);
    }
    if (dropped.count)
        invocation_warn(invocation, "dropping %s: meant for this machine's %s, not for %s%s",
                        strings_join(dropped, " "), is_clang ? "CPU or gcc" : "CPU",
                        is_clang ? "clang and " : "", context->target->name);
}
