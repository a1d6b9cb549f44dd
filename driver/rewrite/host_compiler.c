/* Gives nvcc the host compiler that was chosen, and the flags that it needs to work with that one. */
#include "base/paths.h"
#include "base/version.h"
#include "cmdline/gcc_flags.h"
#include "context/frozen.h"
#include "context/generated.h"
#include "generate/relay.h"
#include "rewrite/passes.h"
#include "target/release.h"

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
        invocation_warn(invocation, "-ccbin %s is replaced by %s: %s", given, chosen, context->ccbin_loss);
    else if (!context->keeps_ccbin)
        invocation_note(invocation, "%s%s is the %s for %s",
                        given ? format("in place of -ccbin %s, ", given) : "", chosen,
                        context->prefers_clang ? "compiler" : "host compiler", context->target->name);
    if (context->route == ROUTE_HOST)
        return;
    bool lacks_cxx_library = context->keeps_ccbin && given && !is_directory(given) &&
                             !equal(compiler_driver(context->linker->path, true), context->linker->path) &&
                             invocation->phase == PHASE_LINK && link_uses_cxx(invocation);
    if (lacks_cxx_library)
        invocation_note(invocation, "-ccbin %s gives way to its C++ driver, which links the C++ library",
                        given);
    if (!context->keeps_ccbin || lacks_cxx_library)
        invocation_set(invocation, OPT_CCBIN, ccbin_for(context));
}

/* The clang backend edits LLVM's IR, whose form may change with any release. */
static void warn_of_untested_clang(const struct context *context, struct invocation *invocation)
{
    if (context->route == ROUTE_CLANG && intent_inputs(invocation) & ROLE_CUDA &&
        VERSION_MAJOR(context->compiler->version) > NEWEST_TESTED_CLANG)
        invocation_warn(invocation,
                        "%s is newer than any that nvcc-cross was tested with, so kernels may differ from "
                        "nvcc's; use clang %d (apt install clang-%d), or --cross-backend=nvcc",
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
