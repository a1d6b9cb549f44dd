/* Looks at what a command wrote, and takes it back if it is wrong. */
#include "base/paths.h"
#include "stages/stages.h"

static bool has_debug_information_on_both_sides(const struct invocation *invocation)
{
    const struct item *level = invocation_find_flag(invocation, "-g -g0 -g1 -g2 -g3 -ggdb* -gdwarf*");
    return invocation_has(invocation, OPT_DEVICE_DEBUG) &&
           (invocation_has(invocation, OPT_DEBUG) || (level && !ends_with(level->value, "0")));
}

struct strings files_to_compare(const struct invocation *invocation)
{
    enum phase phase = intent_phase(invocation);
    struct strings files = {0};
    if (phase < PHASE_COMPILE || !has_debug_information_on_both_sides(invocation) ||
        invocation_has(invocation, OPT_DRYRUN, OPT_CLEAN) || intent_asks_compiler(invocation))
        return files;
    EACH_ITEM (item, invocation) {
        const char *file = item_is_input(item, ROLE_CUDA) ? intent_output(invocation, item->value) : NULL;
        if (file && (is_file(file) || !path_exists(file))) /* not /dev/null */
            strings_add(&files, file);
    }
    return files;
}

void plan_layout_checks(struct plan *plan, struct strings objects)
{
    const char *program = format("%s/libexec/nvcc-cross/layouts", directory_of(directory_of(own_path())));
    /* If one fails, those after it are not known to be right. */
    for (size_t i = 0; i < objects.count; i++)
        plan_add(plan, STRINGS(program, objects.at[i]))->finishes = strings_after(objects, i);
}
