/* --cross-fetched and --cross-unfetch: list and remove what was fetched, and the boards that were copied. */
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "store/boards.h"
#include "store/parts.h"
#include "store/places.h"

/* The parts of --cross-fetched and --cross-unfetch for such targets. False if there is none. */
static bool list_boards(void)
{
    struct strings saved = saved_names();
    struct strings names = saved_folder_names();
    EACH_STRING (name, names)
        printf("%s: %s\n  %-10s %s\n", name,
               strings_contain(saved, name) ? "a copy of a board" : "an unfinished copy of a board", "folder",
               saved_folder(name));
    return names.count != 0;
}

static bool remove_board(const char *name)
{
    if (!strings_contain(saved_folder_names(), name))
        return false;
    store_lock();
    /* A board that was upgraded has a record for each system that it has had. */
    EACH_STRING (target, store_targets())
        if (equal(target_without_system(target), name))
            store_remove(target);
    folder_remove(name);
    printf("Removed %s, its copy of the board, and the parts that no other target has.\n", name);
    return true;
}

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
        fail("--cross-unfetch needs a target\n  note: --cross-fetched lists them");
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
        fail("nothing was fetched for %s\n  note: --cross-fetched lists the targets", target);
    store_lock();
    store_remove(target);
    printf("Removed %s, and the parts that no other target has.\n", target);
    return 0;
}
