#include "board/folder.h"

#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"
#include "board/changes.h"
#include "board/links.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* The copy in the making. Nothing else reads it, and a later run carries on with it. */
#define NEXT "next"

static _Noreturn void fail_to_write(const char *path)
{
    fail("cannot write %s: %s; set XDG_DATA_HOME to a local directory with room", path, strerror(errno));
}

/* rsync inherits the lock, so that it holds even if we alone are killed. */
static int take_lock(void)
{
    const char *path = format("%s/.lock", saved_directory());
    int lock = make_directories(saved_directory(), 0700) ? open(path, O_RDWR | O_CREAT, 0600) : -1;
    if (lock < 0)
        fail_to_write(path);
    if (flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    fputs("Waiting for another run that copies a board\n", stderr);
    if (flock(lock, LOCK_EX) != 0)
        fail_to_write(path);
    return lock;
}

static void release_lock(int lock)
{
    flock(lock, LOCK_UN);
    close(lock);
}

struct update folder_begin_update(const char *name)
{
    struct update update = {.lock = take_lock()};
    update.folder = format("%s/%s", real_path(saved_directory()), name);
    update.root = format("%s/" NEXT "/" SAVED_ROOT, update.folder);
    update.previous = format("%s/" SAVED_CURRENT "/" SAVED_ROOT, update.folder);
    if (!make_directories(update.root, 0755))
        fail_to_write(update.root);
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
            fail_to_write(next);
        if (renameat2(AT_FDCWD, next, AT_FDCWD, current, path_exists(current) ? RENAME_EXCHANGE : 0) != 0)
            fail_to_write(current);
    }
    remove_tree(next);
    release_lock(update->lock);
}

void folder_remove(const char *name)
{
    int lock = take_lock();
    const char *folder = saved_folder(name);
    /* The rule goes first, so that no build meets half a tree. */
    unlink(format("%s/" SAVED_CURRENT "/" SAVED_RULE, folder));
    remove_tree(folder);
    if (path_exists(folder))
        fail("cannot remove all of %s; check who owns its files", folder);
    release_lock(lock);
}
