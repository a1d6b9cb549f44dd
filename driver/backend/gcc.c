/* Spells a command of cc or c++ for the target's compiler: as it was given, but for the edits. */
#include "backend/launcher.h"
#include "context/libc.h"

static void append_item(struct strings *argv, const struct item *item)
{
    if (item->id != OPT_INPUT)
        item_append_for_gcc(item, argv);
    else if (item->origin && item->origin->id != OPT_INPUT)
        APPEND(argv, "-Xlinker", item->value); /* where no -x can make it a source */
    else
        strings_add(argv, item->value);
}

void plan_gcc(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    unsigned inputs = intent_inputs(invocation);
    struct strings argv = context->called_as == AS_FORTRAN
                              ? STRINGS(context->called_program)
                              : compiler_argv(context->compiler, context->called_as == AS_CXX);
    size_t tool_index = argv.count - 1;
    strings_extend(&argv, machine_flags(context, false));
    const struct origin *spelt = NULL;
    EACH_ITEM (item, invocation) {
        if (item->hidden_from && !(inputs & ~item->hidden_from))
            continue;
        if (!item_is_verbatim(item))
            append_item(&argv, item);
        else if (item->origin != spelt)
            strings_extend(&argv, item->origin->words);
        spelt = item->origin;
    }
    struct step *step = plan_add(plan, argv);
    step->tool_index = tool_index;
    step->keeps_tmpdir = true; /* gcc cleans up after itself */
    strings_extend(&step->command.environment, context->variables_read);
    /* Caches do not know of the modules that Fortran writes. */
    if (context->settings.launcher && invocation->phase == PHASE_COMPILE &&
        context->called_as != AS_FORTRAN)
        launcher_put_before(context, step);
}

void plan_ld(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct strings argv = STRINGS(context->called_program);
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_INPUT, OPT_LINKER_FLAG) || item_is_flag(item, "--sysroot=*"))
            APPEND(&argv, item->value, item->argument);
        else if (item_is(item, OPT_OUTPUT, OPT_LIBRARY, OPT_LIBRARY_PATH, OPT_SHARED, OPT_RELOCATABLE_LINK))
            item_append_for_gcc(item, &argv);
    struct step *step = plan_add(plan, argv);
    step->keeps_tmpdir = true;
    strings_extend(&step->command.environment, context->variables_read);
}
