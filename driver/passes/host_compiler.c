/* Gives nvcc the host compiler that was chosen, and the flags that it needs to work with that one. */
#include "passes/passes.h"
#include "resolve/compiler_search.h"
#include "toolkit/choices.h"

/* Build systems store the compiler's path, so a toolkit directory has a relay of its own. */
static const char *ccbin_for(const struct context *context)
{
    const struct compiler *compiler = context->linker;
    if (!relay_is_needed(compiler))
        return compiler_driver(compiler->path, true);
    const char *directory = generated_directory(context, relay_tree(compiler), RELAY_FOLDER, "relays");
    return format("%s/%s", directory, relay_name(compiler));
}

static void set_ccbin(const struct context *context, struct invocation *invocation)
{
    const char *given = invocation_value(invocation, OPT_CCBIN);
    const char *chosen = compiler_text(context->compiler);
    if (context->ccbin_loss)
        invocation_warn(invocation, "-ccbin %s is replaced by %s\n  note: %s", given, chosen,
                        context->ccbin_loss);
    else if (!context->keeps_ccbin)
        invocation_note(invocation, "%s%s is the %s for %s",
                        given ? format("in place of -ccbin %s, ", given) : "", chosen,
                        context->prefers_clang ? "compiler" : "host compiler", context->target->name);
    if (context->route == ROUTE_HOST)
        return;
    bool needs_cxx_driver = context->keeps_ccbin && given && !is_directory(given) &&
                            !equal(compiler_driver(context->linker->path, true), context->linker->path) &&
                            invocation->phase == PHASE_LINK && link_uses_cxx(invocation);
    if (needs_cxx_driver)
        invocation_note(invocation, "-ccbin %s gives way to its C++ driver, which links the C++ library",
                        given);
    if (!context->keeps_ccbin || needs_cxx_driver)
        invocation_set(invocation, OPT_CCBIN, ccbin_for(context));
}

/* The clang backend edits LLVM's IR, whose form may change with any release. */
static void warn_of_untested_clang(const struct context *context, struct invocation *invocation)
{
    if (context->route == ROUTE_CLANG && intent_inputs(invocation) & ROLE_CUDA &&
        VERSION_MAJOR(context->compiler->version) > NEWEST_TESTED_CLANG)
        invocation_warn(invocation,
                        "%s is newer than any that nvcc-cross was tested with"
                        "\n  note: kernels may differ from nvcc's"
                        "\n  fix: use clang %d (apt install clang-%d), or --cross-backend=nvcc",
                        compiler_text(context->compiler), NEWEST_TESTED_CLANG, NEWEST_TESTED_CLANG);
}

void rewrite_host_compiler(const struct context *context, struct invocation *invocation)
{
    /* --target has gone into the choice of compiler, where nvcc's own probe sees it too. */
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-target --target=*"))
            invocation_remove(invocation, item);
    set_ccbin(context, invocation);
    warn_of_untested_clang(context, invocation);

    /* nvcc gives host flags to every step, and clang complains of a link flag in a compile. */
    bool has_link_flag = false;
    EACH_ITEM (item, invocation)
        has_link_flag |= context->linker->is_clang && item->traits & GCC_LINKS;
    if (has_link_flag && context->route != ROUTE_HOST) {
        invocation_note(invocation, "-Qunused-arguments: the flags for the link reach each compile too");
        invocation_add(invocation, OPT_HOST_FLAG, "-Qunused-arguments");
    }

    const struct compiler *compiler = context->linker;
    const struct toolkit *toolkit = context->toolkit;
    int newest = toolkit_newest_compiler(toolkit, compiler->is_clang);
    bool was_accepted = context->pinned_compiler || context->route == ROUTE_CLANG;
    if (was_accepted && newest && compiler->version > newest &&
        toolkit_has_option(toolkit, "--allow-unsupported-compiler"))
        invocation_set(invocation, OPT_ALLOW_UNSUPPORTED, NULL);
}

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
        return format("CUDA %s does not accept it"
                      "\n  fix: remove the flag, or name a newer toolkit with --cross-cuda, or use "
                      "--cross-backend=clang",
                      version_text(context->toolkit->version));
    return format("it does not suit %s"
                  "\n  fix: remove the flag, or name a compiler for that target with -ccbin",
                  context->target->name);
}

/* A flag that the wanted compiler takes, and the one in its place does not, is refused with both names. To
   drop it would quietly lose hardening or tuning, and the compiler's own error names a program that nobody
   asked for. */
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
    struct strings unsupported = {0};
    EACH_ITEM (item, invocation)
        if (wanted && item_is_flag(item, suspects) && !item->argument &&
            (!item_is_flag(item, spared) || item_is_flag(item, "-Wno-error=*")) &&
            !compiler_takes_flag(chosen, item->value) && compiler_takes_flag(wanted, item->value))
            strings_add_once(&unsupported, item->value);
    if (unsupported.count)
        fail("%s does not support %s\n  note: it stands in for %s, which does, but %s", compiler_text(chosen),
             strings_join(unsupported, " "), compiler_text(wanted), why_replaced(context, wanted));
}
