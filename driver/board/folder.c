#include "board/folder.h"

#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"
#include "board/changes.h"
#include "board/links.h"
#include "store/places.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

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
        fail("cannot remove all of %s; check who owns its files", folder);
}
