#include "resolve/resolve.h"

#include "cmdline/parse.h"
#include "cmdline/quoting.h"
#include "passes/cuda_library.h"
#include "toolkit/choices.h"

const struct need needs[] = {
    {resolve_target, "target"},
    {resolve_sysroot, "sysroot"},
    /* First what no host compiler could fix, so that nobody installs one in vain. */
    {resolve_toolkit, "toolkit"},
    {resolve_runtime, NULL},
    {resolve_compiler, "compiler"},
    {resolve_cuda_files, "CUDA libraries"},
    {resolve_route, NULL},
    {0},
};

void resolve(struct context *context, struct invocation *invocation)
{
    for (const struct need *need = needs; need->meet; need++) {
        const char *missing = need->meet(context, invocation);
        if (missing)
            fail("%s", missing);
    }
}

struct invocation *context_parse(const struct context *context, struct strings words)
{
    return parse_words(words, context->toolkit ? context->toolkit->options : NULL);
}

/* What gcc can do and nvcc cannot, however the command is respelt; else null. */
static const char *only_gcc_can(const struct context *context, const struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        bool is_source = item_is_input(item, ROLE_SOURCE);
        if (is_source && item->language && ends_with(item->language, "-header"))
            return "precompile a header";
        if ((is_source || item->id == OPT_OUTPUT) && !quoting_encode(SYNTAX_WORD, item->value))
            return "get that file name past its shell";
    }
    if (invocation_find_flag(invocation, "-MG"))
        return "do without a missing header";
    if (invocation_has(invocation, OPT_ENTRIES) &&
        invocation_find_flag(invocation, "-nostdlib -nostartfiles"))
        return "set an entry point";
    if (invocation_has(invocation, OPT_RELOCATABLE_LINK) && !toolkit_has_option(context->toolkit, "-r"))
        return "link with -r in this release";
    return NULL;
}

/* Null if nvcc can run it, or must. */
static const char *reason_for_host(const struct context *context, const struct invocation *invocation)
{
    if (intent_asks_compiler(invocation))
        return "this is a question to the host compiler";
    unsigned inputs = intent_inputs(invocation);
    if (context->uses_cuda || inputs & ROLE_UNKNOWN ||
        (!inputs && !invocation_has(invocation, OPT_LIBRARY)) || intent_needs_nvcc(invocation))
        return NULL;
    if (toolkit_obstacle(context))
        return format("there is no CUDA toolkit for %s, so the host compiler does it all",
                      context->target->name);
    const char *task = only_gcc_can(context, invocation);
    if (!task && invocation->phase == PHASE_LINK && context->is_cross && !context->cuda.runtime_directory &&
        !can_import_libraries(context))
        task = format("link for %s with no CUDA libraries", context->target->name);
    return task ? format("nvcc cannot %s, so the host compiler does it all", task) : NULL;
}

/* Called as nvcc, a command keeps nvcc's meaning. So nvcc runs it, unless nvcc cannot. */
const char *resolve_route(struct context *context, struct invocation *invocation)
{
    if (context->called_as != AS_NVCC) {
        context->route = ROUTE_HOST;
        context->compiler = context->linker; /* the two differ only for CUDA sources */
        return NULL;
    }
    const char *obstacle = toolkit_obstacle(context);
    const char *reason = reason_for_host(context, invocation);
    context->has_nvcc_macros = !obstacle && !context->prefers_clang;
    context->route = reason ? ROUTE_HOST : context->prefers_clang ? ROUTE_CLANG : ROUTE_NVCC;
    if (reason)
        invocation_note(invocation, "%s", reason);
    return reason ? NULL : obstacle;
}

const struct context *context_for_finished_files(struct settings settings, const char *file)
{
    struct context *context = BOXED(struct context, .settings = settings, .builds_nothing = true);
    const struct choices *choices = settings.cuda ? choices_read(settings.cuda) : NULL;
    if (choices)
        context_load_choices(context, choices);
    struct invocation *invocation = invocation_new();
    if (file)
        invocation_add(invocation, OPT_INPUT, file)->role = ROLE_LINK;
    const char *problem = resolve_target(context, invocation);
    problem = problem ? problem : resolve_sysroot(context, invocation);
    if (problem)
        fail("%s", problem);
    return context;
}
