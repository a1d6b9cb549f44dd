#include "store/places.h"

#include "base/base.h"
#include "binary/binary.h"
#include "run/programs.h"

static int lock = -1;
static pid_t holder;

bool is_in_foreign_container(void)
{
    static int answer;
    const struct cpu *cpu = answer || is_entered() ? NULL : binary_cpu(original_of(real_path("/bin/sh")));
    if (!answer)
        answer = cpu && cpu->bits == 64 && cpu != build_platform().cpu ? 1 : -1;
    return answer > 0;
}

bool is_in_container(void)
{
    return is_in_foreign_container() ||
           (build_platform().cpu->machine == EM_AARCH64 && is_directory(CONTAINER_STORE));
}

const char *store_find(enum store_folder folder)
{
    static const char *const names[] = {[STORE_FETCHED] = "fetched", [STORE_PARTS] = "fetched/parts",
                                        [STORE_BOARDS] = "boards",   [STORE_SYSROOTS] = "sysroots",
                                        [STORE_APT] = "apt",         [STORE_TOOLKITS] = "toolkits"};
    const char *root = is_in_container() && !environment("XDG_DATA_HOME")
                           ? CONTAINER_STORE
                           : xdg_directory("XDG_DATA_HOME", ".local/share");
    return root && !is_entered() ? format("%s/%s", root, names[folder]) : NULL;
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
    if (getpid() == holder)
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
    holder = getpid();
    atexit(unlock);
}
