#include "store/boards.h"

#include "store/board_copy.h"
#include "store/places.h"

#include <sys/file.h>

enum { SAVED_FORMAT = 1 };

const char *saved_folder(const char *name)
{
    bool is_valid = made_of(name, NAME_ALPHABET) && strchr(ALPHANUMERIC, *name);
    return is_valid && store_find(STORE_BOARDS) ? format("%s/%s", store_find(STORE_BOARDS), name) : NULL;
}

const char *saved_rule_file(const char *name)
{
    const char *folder = saved_folder(name);
    return folder ? first_file(STRINGS(format("%s/" SAVED_CURRENT "/" SAVED_RULE, folder))) : NULL;
}

static struct strings names_with(const char *(*part)(const char *name))
{
    struct strings names = {0};
    if (store_find(STORE_BOARDS))
        EACH_STRING (name, directory_names(store_find(STORE_BOARDS)))
            strings_add(&names, part(name) ? name : NULL);
    return names;
}

struct strings saved_names(void)
{
    return names_with(saved_rule_file);
}

struct strings saved_folder_names(void)
{
    return names_with(saved_folder);
}

struct record *saved_rule(const char *name)
{
    const char *path = saved_rule_file(name);
    if (!path)
        return NULL;
    const struct record *header = records_read(path, "saved target");
    struct record *rule = records_have_format(header, path, SAVED_FORMAT) ? header->next : NULL;
    if (!rule || rule->next)
        fail("%s is damaged"
             "\n  fix: copy the board again with --cross-target=%s --cross-fetch --cross-from=HOST",
             path, name);
    record_apply(rule, target_fields, NEW(struct target));
    /* The file does not name the tree, so that the folder can be moved. */
    struct record_entry *sysroot = BOXED(struct record_entry, .key = "sysroot", .place = rule->place,
                                         .values = STRINGS(format("%s/" SAVED_ROOT, directory_of(path))));
    LL_APPEND(rule->entries, sysroot);
    return rule;
}

/* The content of SAVED_RULE. */
static const char *saved_text(const struct target *rule)
{
    return format("# Written by nvcc-cross --cross-from. To change it, write a rule of the same name.\n"
                  "format: %d\n---\n%s",
                  SAVED_FORMAT, record_text(target_fields, rule));
}

/* The copy in the making. Nothing else reads it, and a later run carries on with it. */
#define NEXT "next"

struct update folder_begin_update(const char *name)
{
    store_lock();
    /* A board's files are for its user alone. */
    make_directories(store_path(STORE_BOARDS), 0700);
    struct update update = {0};
    update.folder = format("%s/%s", real_path(store_find(STORE_BOARDS)), name);
    update.root = format("%s/" NEXT "/" SAVED_ROOT, update.folder);
    update.previous = format("%s/" SAVED_CURRENT "/" SAVED_ROOT, update.folder);
    if (!make_directories(update.root, 0755))
        store_fail_to_write(update.root);
    links_remove(update.root);
    return update;
}

void folder_commit(const struct update *update, const struct target *rule)
{
    const char *next = format("%s/" NEXT, update->folder);
    const char *current = format("%s/" SAVED_CURRENT, update->folder);
    const char *text = saved_text(rule);
    if (changes_date(update->root, update->previous) ||
        !file_holds(format("%s/" SAVED_RULE, current), text)) {
        if (!write_file(format("%s/" SAVED_RULE, next), text, strlen(text), 0644))
            store_fail_to_write(next);
        if (!replace_directory(current, next))
            store_fail_to_write(current);
    }
    remove_tree(next);
    remove_tree(format("%s.old", next));
}

void folder_remove(const char *name)
{
    store_lock();
    const char *folder = saved_folder(name);
    /* The rule goes first, so that no build meets half a tree. */
    unlink(format("%s/" SAVED_CURRENT "/" SAVED_RULE, folder));
    remove_tree(folder);
    if (path_exists(folder))
        fail("cannot remove all of %s\n  fix: check who owns its files", folder);
}
