/* A flag that the wanted compiler takes, and the one in its place does not, is refused with both names. To
   drop it would quietly lose hardening or tuning, and the compiler's own error names a program that nobody
   asked for. */
#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "resolve/named_compiler.h"
#include "rewrite/passes.h"

/* That of -ccbin, or else the one that the chosen compiler is an older version of; null if it is the chosen
   one. */
static const struct compiler *wanted_compiler(const struct context *context,
                                              const struct invocation *invocation)
{
    const struct compiler *chosen = context->compiler;
    const struct compiler *wanted = context->keeps_ccbin ? NULL : named_compiler(invocation);
    if (!wanted && !context->keeps_ccbin && pinned_version(chosen->path) &&
        is_program(unpinned_compiler(chosen->path)))
        wanted = compiler_identify(NO_STRINGS, unpinned_compiler(chosen->path));
    bool differs = wanted && !wanted->problem &&
                   (wanted->is_clang != chosen->is_clang || wanted->version != chosen->version);
    return differs ? wanted : NULL;
}

static const char *why_replaced(const struct context *context, const struct compiler *wanted)
{
    int newest = toolkit_newest_compiler(context->toolkit, wanted->is_clang);
    if (newest && wanted->version > newest)
        return format("CUDA %s does not accept it; remove the flag, or name a newer toolkit with "
                      "--cross-cuda, or use --cross-backend=clang",
                      version_text(context->toolkit->version));
    return format("it does not suit %s; remove the flag, or name a compiler for that target with -ccbin",
                  context->target->name);
}

void check_replaced_compiler(const struct context *context, struct invocation *invocation)
{
    const struct compiler *chosen = context->compiler;
    /* clang only warns of a warning that it lacks. */
    const char *suspects = chosen->is_clang ? "-f* -m* -g* -std=*" : "-f* -m* -g* -std=* -stdlib=* -W* -Oz";
    bool can_ask = !context->prefers_clang && chosen->version && invocation_find_flag(invocation, suspects);
    const struct compiler *wanted = can_ask ? wanted_compiler(context, invocation) : NULL;
    /* Flags for its CPU are dropped, by a later pass. */
    const char *spared = wanted && wanted->platform.cpu != context->target->platform.cpu
                             ? "-Wno-* -Wa,* -Wp,* -m* -fcf-protection*"
                             : "-Wno-* -Wa,* -Wp,* -march=native -mcpu=native -mtune=native";
    struct strings lacking = {0};
    EACH_ITEM (item, invocation)
        if (wanted && item_is_flag(item, suspects) && !item->argument &&
            (!item_is_flag(item, spared) || item_is_flag(item, "-Wno-error=*")) &&
            !compiler_takes_flag(chosen, item->value) && compiler_takes_flag(wanted, item->value))
            strings_add_once(&lacking, item->value);
    if (lacking.count)
        fail("%s lacks %s. It stands in for %s, which has that, but %s", compiler_text(chosen),
             strings_join(lacking, " "), compiler_text(wanted), why_replaced(context, wanted));
}
