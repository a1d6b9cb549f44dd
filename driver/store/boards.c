#include "store/boards.h"

#include "store/board_copy.h"
#include "store/places.h"
#include "store/sysroots.h"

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

const char *saved_text(const struct target *rule)
{
    return format("# Written by nvcc-cross --cross-from. To change it, write a rule of the same name.\n"
                  "format: %d\n---\n%s",
                  SAVED_FORMAT, record_text(target_fields, rule));
}
