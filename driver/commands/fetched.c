/* --cross-fetched and --cross-unfetch: list and remove what was fetched. */
#include "context/fetched.h"
#include "base/diag.h"
#include "base/version.h"
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "store/places.h"
#include "store/store.h"

#include <stdio.h>

/* Those that the recipe named, and not all that they depend on. */
static const char *main_packages(const struct part *part)
{
    struct strings named = strings_split(part->request, " ;:<>=[@");
    struct strings packages = {0};
    struct strings all = {0};
    EACH_STRING (package, part->packages) {
        struct strings words = strings_split(package, " ");
        strings_add(&all, format("%s %s", words.at[0], words.at[1]));
        if (strings_contain(named, words.at[0]))
            strings_add(&packages, strings_last(all));
    }
    /* A bare URL names none. */
    return strings_join(packages.count ? packages : all, ", ");
}

int list_fetched(void)
{
    struct strings targets = store_targets();
    if (!list_boards() && !targets.count)
        printf("Nothing has been fetched into %s.\n", store_path(STORE_FETCHED));
    EACH_STRING (target, targets) {
        const struct fetched *fetched = store_read(target);
        if (!fetched) /* another run has just removed it */
            continue;
        printf("%s: CUDA %s\n", target, version_text(fetched->cuda));
        if (fetched->installed_toolkit)
            printf("  %-10s %s, which was here already\n", "toolkit", fetched->installed_toolkit);
        EACH (const struct part, part, fetched->parts)
            printf("  %-10s %s\n  %-10s %s\n", part->name, main_packages(part), "", part_path(part));
    }
    return 0;
}

int remove_fetched(const struct settings *settings)
{
    const char *target = settings->target;
    if (!target)
        fail("--cross-unfetch needs a target; --cross-fetched lists them");
    if (remove_board(target))
        return 0;
    /* A record goes by its own name too, since its rule may be gone. */
    if (!strings_contain(store_targets(), target)) {
        struct context context = {.settings = *settings};
        find_named_target(&context);
        find_sysroot(&context, context.settings.sysroot);
        find_known_system(&context);
        target = fetched_name(&context);
    }
    if (!strings_contain(store_targets(), target))
        fail("nothing was fetched for %s; --cross-fetched lists the targets", target);
    store_lock();
    store_remove(target);
    printf("Removed %s, and the parts that no other target has.\n", target);
    return 0;
}
