/* --cross-fetched and --cross-unfetch: list and remove what was fetched, and the boards that were copied. */
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "store/boards.h"
#include "store/parts.h"
#include "store/places.h"
#include "store/sysroots.h"
#include "toolkit/choices.h"

static void print_folder(const char *title, const char *folder)
{
    printf("  %-10s %s (%s)\n", title, folder, tree_size(folder));
}

/* The directories that --cross-exec has made for that target, or for all. */
static struct strings toolkit_directories(const char *target)
{
    struct strings found = {0};
    EACH_STRING (folder,
                 paths_under(store_path(STORE_TOOLKITS), directory_names(store_path(STORE_TOOLKITS)))) {
        const struct choices *choices = target ? choices_read(folder) : NULL;
        const char *name = choices ? choices->target.name : NULL;
        if (!target || equal(name, target) ||
            (name && choices->system && equal(format("%s@%s", name, choices->system), target)))
            strings_add(&found, folder);
    }
    return found;
}

/* Returns whether there is any. */
static bool list_folders(void)
{
    struct strings saved = saved_names();
    EACH_STRING (name, saved_folder_names()) {
        printf("%s: %s\n", name,
               strings_contain(saved, name) ? "a copy of a board" : "an unfinished copy of a board");
        print_folder("sysroot", saved_folder(name));
    }
    EACH_STRING (name, sysroot_names()) {
        const char *folder = sysroot_folder(name);
        const struct part *record = part_file_read(format("%s/" SAVED_CURRENT "/" SAVED_PACKAGES, folder));
        printf("%s: %s\n", name,
               *name == '@'          ? "twins for a tree of yours"
               : !sysroot_in(folder) ? "an unfinished sysroot"
               : record              ? format("a sysroot with %s", replace_all(record->request, " ", ", "))
                                     : "a copied sysroot");
        print_folder(*name == '@' ? "twins" : "sysroot", folder);
    }
    struct strings directories = toolkit_directories(NULL);
    if (directories.count)
        puts("Toolkit directories of --cross-exec:");
    EACH_STRING (folder, directories)
        printf("  %s (%s)\n", folder, tree_size(folder));
    return saved_folder_names().count || sysroot_names().count || directories.count;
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
    if (!list_folders() && !targets.count)
        printf("Nothing has been fetched into %s.\n", store_path(STORE_FETCHED));
    EACH_STRING (target, targets) {
        const struct fetched *fetched = store_read(target);
        if (!fetched) /* another run has just removed it */
            continue;
        printf("%s: CUDA %s\n", target, version_text(fetched->cuda));
        if (fetched->installed_toolkit)
            printf("  %-10s %s, which was here already\n", "toolkit", fetched->installed_toolkit);
        EACH (const struct part, part, fetched->parts)
            printf("  %-10s %s\n  %-10s %s (%s)\n", part->name, main_packages(part), "", part_path(part),
                   tree_size(part_directory(part)));
    }
    return 0;
}

/* A board that was upgraded has a record for each system that it has had. */
static struct strings records_of(const char *target)
{
    bool is_board = strings_contain(saved_folder_names(), target);
    struct strings records = {0};
    EACH_STRING (name, store_targets())
        strings_add(&records, equal(is_board ? target_without_system(name) : name, target) ? name : NULL);
    return records;
}

static const char *sysroot_of(const char *target)
{
    return strings_contain(saved_folder_names(), target) ? saved_folder(target)
           : strings_contain(sysroot_names(), target)    ? sysroot_folder(target)
                                                         : NULL;
}

int remove_fetched(const struct settings *settings)
{
    const char *target = settings->target;
    if (!target)
        fail("--cross-unfetch needs a target\n  note: --cross-fetched lists them");
    /* What is stored goes by its own name too, since its rule may be gone. */
    const char *twins = NULL;
    if (settings->sysroot || (!records_of(target).count && !sysroot_of(target))) {
        struct context context = {.settings = *settings};
        find_named_target(&context);
        find_sysroot(&context, context.settings.sysroot);
        find_known_system(&context);
        target = fetched_name(&context);
        twins = context.sysroot && !sysroot_record_file(context.sysroot->root)
                    ? folder_for_root(context.sysroot->root)
                    : NULL;
    }
    struct strings directories = toolkit_directories(target);
    const char *sysroot = sysroot_of(target);
    if (!records_of(target).count && !sysroot && !directories.count)
        fail("nothing was fetched for %s\n  note: --cross-fetched lists the targets", target);
    store_lock();
    EACH_STRING (record, records_of(target))
        store_remove(record);
    EACH_STRING (folder, STRINGS(sysroot, twins && strstr(twins, "/@") ? twins : NULL))
        sysroot_remove(folder);
    EACH_STRING (folder, directories)
        remove_tree(folder);
    printf("Removed %s, %s%sand the parts that no other target has.\n", target,
           sysroot ? "its sysroot, " : "", directories.count ? "its toolkit directories, " : "");
    return 0;
}

int save_sysroot(const struct command_line *line)
{
    struct context context = {.settings = line->settings};
    find_named_target(&context);
    const char *root = context.settings.sysroot;
    if (!context.target || !root || !is_directory(root))
        fail("--cross-save needs a target that has a sysroot\n  note: --cross-fetched lists them");
    sysroot_save(real_path(root), line->settings.save);
    printf("Wrote %s. To use it: nvcc-cross --cross-target=%s --cross-fetch --cross-from=./%s\n",
           shown_path(line->settings.save), context.settings.target,
           shell_quoted(base_name(line->settings.save)));
    return 0;
}
