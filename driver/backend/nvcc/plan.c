/* The steps for an invocation that nvcc does in one go. */
#include "backend/launcher.h"
#include "backend/nvcc/lowering.h"

static struct step *add_nvcc_step(struct plan *plan, const struct context *context, struct strings argv)
{
    struct step *step = plan_add(plan, argv);
    step->overflow = OVERFLOW_OPTIONS_FILE;
    strings_extend(&step->command.environment, context->variables_read);
    return step;
}

/* nvlink looks for lib64/libnvvm.so beside the directory of libdevice. */
static void lead_to_nvvm(const struct toolkit *toolkit, struct invocation *invocation,
                         struct amendment *amendment)
{
    bool optimises = intent_links(invocation) && invocation_has(invocation, OPT_DLTO, OPT_LTO);
    const char *library = optimises ? toolkit_misplaced_nvvm(toolkit) : NULL;
    if (!library)
        return;
    tree_add_link(&amendment->files, "nvvm/lib64/libnvvm.so", library);
    tree_add_link(&amendment->files, "nvvm/libdevice", toolkit_libdevice(toolkit));
    strings_add(&amendment->lines, "NVVMIR_LIBRARY_DIR = $(_HERE_)/nvvm/libdevice");
    invocation_note(invocation, "nvcc runs with a profile that leads nvlink to %s, for -dlto", library);
}

/* When a fatbin is the last step, its cubins are gone too soon for backend/results.c. */
static void keep_cubins(struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    if ((phase != PHASE_FATBIN && phase != PHASE_DEVICE_LINK) || !invocation_has(invocation, OPT_FATBIN) ||
        invocation_has(invocation, OPT_KEEP, OPT_SAVE_TEMPS, OPT_OBJTEMP, OPT_DRYRUN, OPT_CLEAN))
        return;
    invocation_note(invocation, "-keep: fatbinary would pack a cubin that a full disk has cut short");
    invocation_add(invocation, OPT_KEEP, NULL);
    invocation_set(invocation, OPT_KEEP_DIR, directory_of(scratch_path("kept")));
}

void plan_nvcc(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    const char *sides = launcher_prepare(plan, context, invocation, plan_nvcc);
    if (sides)
        suit_launcher(context, invocation);
    struct amendment amendment = {0};
    bool is_reproducible = intent_is_reproducible(invocation);
    if (is_reproducible && sides && launcher_places_intermediates(context)) {
        stabilise_by_seed(context, invocation);
        is_reproducible = false;
    }
    struct strings variables =
        is_reproducible ? stabilise_tools(context, invocation, &amendment) : NO_STRINGS;
    lead_to_nvvm(context->toolkit, invocation, &amendment);
    const char *nvcc = amended_nvcc(context->toolkit, context->nvcc, amendment);
    if (is_reproducible)
        stabilise_file_names(context, invocation, nvcc, sides != NULL);
    keep_cubins(invocation);
    lower_for_nvcc(context, invocation);
    struct step *step = add_nvcc_step(
        plan, context, spell_for_nvcc(nvcc, invocation, sides && !launcher_is_sccache(context)));
    strings_extend(&step->command.environment, variables);
    step_add_outputs(step, invocation);
    if (sides)
        launcher_wrap(context, invocation, step, sides);
}

void plan_nvcc_query(struct plan *plan, const struct context *context, struct invocation *invocation)
{
    struct strings argv = STRINGS(context->nvcc);
    EACH_ITEM (item, invocation)
        if (item_is(item, NVCC_QUERIES))
            strings_extend(&argv, item->origin->words);
    add_nvcc_step(plan, context, argv);
}
