#include "store/places.h"

#include "base/base.h"

static int lock = -1;

const char *store_find(enum store_folder folder)
{
    static const char *const names[] = {[STORE_FETCHED] = "fetched",
                                        [STORE_PARTS] = "fetched/parts",
                                        [STORE_BOARDS] = "boards",
                                        [STORE_TOOLKITS] = "toolkits"};
    const char *root = xdg_directory("XDG_DATA_HOME", ".local/share");
    return root ? format("%s/%s", root, names[folder]) : NULL;
}

const char *store_path(enum store_folder folder)
{
    if (!store_find(folder))
        fail("there is no place to keep fetched parts, boards and toolkit directories"
             "\n  fix: set HOME or XDG_DATA_HOME");
    return store_find(folder);
}

void store_fail_to_write(const char *path)
{
    fail("cannot write %s: %s\n  fix: make room there, or set XDG_DATA_HOME to another place", path,
         strerror(errno));
}

static void unlock(void)
{
    unlock_directory(lock);
}

void store_lock(void)
{
    if (lock >= 0)
        return;
    const char *directory = store_path(STORE_FETCHED);
    if (make_directories(directory, 0777))
        lock = lock_directory(directory,
                              format("Waiting for another run that is fetching into %s\n", directory));
    if (lock < 0)
        store_fail_to_write(directory);
    atexit(unlock);
}
