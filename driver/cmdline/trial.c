#include "cmdline/trial.h"

#include "base/paths.h"

enum trial trial_of(const struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        if (!item_is(item, OPT_INPUT, OPT_OUTPUT))
            continue;
        const char *name = base_name(item->value);
        if (strstr(item->value, "cmTC_") || (starts_with(name, "CMake") && strstr(name, "CompilerId")))
            return TRIAL_BY_MESSAGE;
        if (equal(item->value, "/dev/null") || is_one_of(name, "conftest.* flag_check.*") ||
            strstr(item->value, "meson-private/tmp"))
            return TRIAL_BY_STATUS;
    }
    return NO_TRIAL;
}
