#include "run/root.h"

#include "run/emulator.h"
#include "store/places.h"
#include "store/sysroots.h"

#include <pwd.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define SYSTEM_FOLDERS                                                                                       \
    "/bin /boot /etc /lib /lib32 /lib64 /libx32 /opt /run /sbin /snap /usr /var /lost+found " INSIDE "*"

/* A project may lie in /opt or /var/lib, and its build folder is not all of it. Null for a folder of the
 * system. */
static const char *project_around(const char *path)
{
    while (
        !is_one_of(directory_of(path), "/ /opt /usr /usr/src /usr/local /usr/local/src /var /var/lib /run"))
        path = directory_of(path);
    bool is_systems =
        is_one_of(directory_of(path), "/ /usr") ||
        is_one_of(path, "/usr/local/bin /usr/local/cuda* /usr/local/include /usr/local/lib "
                        "/usr/local/share /usr/local/src /var/lib /var/lib/dpkg /opt/nvidia /opt/ros");
    return is_systems ? NULL : path;
}

static bool is_in_one_of(const char *path, struct strings folders)
{
    EACH_STRING (folder, folders)
        if (is_within(path, folder))
            return true;
    return false;
}

/* Not all of /run: a package's script would find this machine's systemd there. */
struct strings shared_folders(const struct root *root)
{
    static struct strings folders;
    if (root->only_shared.count)
        return strings_concat(STRINGS("/dev", "/proc", "/sys"), root->only_shared);
    if (folders.count)
        return folders;
    EACH_STRING (path,
                 strings_concat(paths_under("", directory_names("/")), STRINGS("/var/tmp", "/run/media")))
        strings_add(&folders,
                    !is_one_of(path, SYSTEM_FOLDERS) && is_directory(path) && access(path, X_OK) == 0 ? path
                                                                                                      : NULL);
    struct strings needed =
        STRINGS(project_around(real_path(".")), environment("HOME"), environment("TMPDIR"),
                environment("XDG_RUNTIME_DIR"), environment("XDG_CACHE_HOME"),
                store_find(STORE_FETCHED) ? directory_of(store_find(STORE_FETCHED)) : NULL);
    EACH_STRING (path,
                 strings_concat(strings_mapped(needed, real_path), strings_mapped(needed, absolute_path)))
        if (is_directory(path) && !is_in_one_of(path, folders) && project_around(path))
            strings_add(&folders, path);
    return folders;
}

const char *path_inside(const struct root *root, const char *path)
{
    if (!*root->path)
        return path;
    if (is_within(path, root->path))
        return path + strlen(root->path);
    const char *real = format("%s/%s", real_path(directory_of(path)), base_name(path));
    return is_in_one_of(real, shared_folders(root)) ? real : format(PC_ROOT "%s", real);
}

static const char *folder_of(const char *root)
{
    return *root ? root : "/";
}

/* A fetch may put another tree in its place while we wait. */
static int lock_root(const char *root, int kind, const char *waiting)
{
    for (;; waiting = "") {
        struct stat locked;
        struct stat named;
        int lock = open(folder_of(root), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (lock >= 0 && flock(lock, kind | LOCK_NB) != 0) {
            fputs(waiting, stderr);
            flock(lock, kind);
        }
        if (lock < 0 || fstat(lock, &locked) != 0 || stat(folder_of(root), &named) != 0)
            fail("cannot read the sysroot %s: %s", root, strerror(errno));
        if (locked.st_ino == named.st_ino)
            return lock;
        close(lock);
    }
}

/* Those that this run has to itself. A tree is renamed when it comes into use. */
static struct strings locked_roots;

static const char *inode_of(const char *root)
{
    struct stat status = {0};
    stat(folder_of(root), &status);
    return format("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

static bool is_locked(const char *root)
{
    return strings_contain(locked_roots, inode_of(root));
}

void root_lock(const char *path)
{
    if (!is_directory(folder_of(path)) || is_locked(path))
        return;
    lock_root(path, LOCK_EX, format("Waiting until every --cross-enter has left %s\n", folder_of(path)));
    strings_add(&locked_roots, inode_of(path));
    journal_undo(path);
}

static pid_t lender;

static void take_loader_back(void)
{
    if (getpid() == lender)
        journal_undo("");
}

static void link_loader(const char *root, const char *folder)
{
    /* Debian's packages refuse a /lib64 that is no link. */
    const char *path = build_platform().cpu->loader;
    journal_make_link(root, directory_of(path), folder);
    if (!equal(link_target(format("%s%s", root, directory_of(path))), folder))
        journal_make_link(root, path, format("%s/%s", folder, base_name(path)));
}

void container_lend_loader(void)
{
    if (!is_in_foreign_container() || (!lender && path_exists(PROGRAM_TABLE)))
        return;
    hold_signals();
    root_lock("");
    if (!lender)
        atexit(take_loader_back);
    lender = getpid();
    journal_make_link("", TWINS, format("%s/twins", folder_for_root("")));
    link_loader("", TWIN_LIBRARIES);
}

bool root_is_emulated(const struct root *root)
{
    return root->target->platform.cpu->machine != build_platform().cpu->machine;
}

const char *root_obstacle(const struct root *root)
{
    if (!*root->path)
        return NULL;
    const char *qemu = root->target->platform.cpu->qemu;
    if (root_is_emulated(root) && !static_qemu(root->target->platform.cpu))
        return format("entering a sysroot needs %s-static on this machine"
                      "\n  fix: install the package qemu-user-static",
                      qemu);
    return namespaces_obstacle();
}

/* nvcc and we are this machine's programs. Their loader gets its libraries from a folder that no build knows.
 */
static void add_own_loader(const struct root *root, struct tree *files)
{
    const char *path = build_platform().cpu->loader;
    const char *libraries = directory_of(real_path(path));
    const char *usual = format("/lib/%s", build_platform().cpu->multiarch);
    UT_string *loader = read_file(path, 16 * MEBIBYTE);
    if (loader && overwrite_text(utstring_body(loader), utstring_len(loader), usual, PC_LIBRARIES)) {
        tree_add_program(files, path + 1, loader);
        tree_add_link(files, base_name(PC_LIBRARIES), format(PC_ROOT "%s", libraries));
    } else {
        tree_add_link(files, directory_of(path) + 1, format(PC_ROOT "%s", libraries));
    }
    link_loader(root->path, format(RUN_FILES "%s", directory_of(path)));
}

/* A copy of a board has none of its users, and no system has the one who enters. */
static void add_account(const char *root)
{
    const char *const files[][2] = {
        {"passwd",
         format("user:x:%u:%u::%s:/bin/bash\n", geteuid(), getegid(),
                strpbrk(environment("HOME") ? environment("HOME") : ":", ":\n") ? "/" : environment("HOME"))},
        {"group", format("user:x:%u:\n", getegid())},
    };
    const char *name =
        made_of(environment("USER") ? environment("USER") : "", NAME_ALPHABET) ? environment("USER") : "user";
    for (size_t i = 0; i < COUNT(files); i++) {
        const char *path = sysroot_resolve(root, format("/etc/%s", files[i][0]));
        const char *found = read_text(path, 16 * MEBIBYTE);
        const char *text =
            found ? found
                  : read_text(sysroot_resolve(root, format("/usr/share/base-passwd/%s.master", files[i][0])),
                              MEBIBYTE);
        text = text ? text : "";
        unsigned id = i ? getegid() : geteuid();
        if (!strstr(text, format(":x:%u:", id)) && !strstr(text, format(":*:%u:", id)))
            text = format("%s%s%s", text, name, files[i][1] + strlen("user"));
        if (!equal(text, found))
            write_file(path, text, strlen(text), 0644);
    }
}

/* Returns the links that INSIDE holds. */
static struct table *complete(const struct root *root, struct furnishing *furnishing)
{
    struct tree *files = &furnishing->files;
    struct platform platform = root->target->platform;
    if (*root->path && root_is_emulated(root) && !furnishing->is_for_root)
        add_own_loader(root, files);
    if (*root->path)
        EACH_STRING (path, STRINGS("/etc/resolv.conf", "/etc/hosts"))
            table_add(&furnishing->placed, is_file(path) ? path : NULL, (void *)real_path(path));
    if (*root->path && root_is_emulated(root)) {
        const char *qemu = static_qemu(platform.cpu);
        if (!qemu)
            fail("%s", root_obstacle(root));
        struct program *emulation = BOXED(struct program, .stamp = FOR_EMULATION);
        emulation->words = strings_concat(STRINGS(path_inside(root, real_path(qemu))),
                                          qemu_cpu_options(qemu, root->target, root->path));
        DL_PREPEND(furnishing->programs, emulation);
    }
    tree_add_text(files, base_name(PROGRAM_TABLE), programs_text(furnishing->programs));
    tree_add_link(files, base_name(MACHINE_NAME), platform.cpu->name);
    tree_add_link(files, base_name(BOARD_LIBRARIES), format("/usr/lib/%s", platform_multiarch(platform)));
    tree_add_link(files, "dispatch", path_inside(root, helper_path("dispatch")));
    tree_add_link(files, "support.so", path_inside(root, helper_path("twin-support.so")));
    /* Before glibc 2.34, the library's dlsym is in the second. */
    tree_add_text(files, "first", RUN_FILES "/support.so libdl.so.2\n");

    struct table *links = NULL;
    const char *folder = scratch_path("run");
    if (!tree_write(*files, folder, 0))
        scratch_fail_to_write(folder);
    table_add(&links, RUN_FILES, (void *)path_inside(root, folder));
    table_add(&links, TWINS, (void *)path_inside(root, root->twins));
    table_add(&links, TWIN_PRELOADS, RUN_FILES "/first");
    return links;
}

static void furnish_container(struct table *links, const struct furnishing *furnishing)
{
    table_add(&links, PC_ROOT, "/");
    EACH_ENTRY (link, links)
        journal_make_link("", link->key, link->value);
    EACH_ENTRY (entry, furnishing->placed)
        if (!is_one_of(entry->key, "/proc/* /sys/*"))
            journal_make_link("", entry->key, entry->value);
    journal_exchange("", furnishing->programs, helper_path("dispatch"));
}

/* Without a binfmt_misc of our own, the system's must run the root's programs. */
static void check_systems_handler(const struct root *root, const struct furnishing *furnishing)
{
    if (furnishing->needs_kernels_help)
        fail("--cross-on goes with --cross-enter only on Linux 6.7 or later, and in no container"
             "\n  fix: build first, and then run each program with --cross-on and --cross-run");
    const char *loader = platform_loader(root->target->platform);
    if (loader && root_is_emulated(root) &&
        strstr(command_capture(STRINGS(loader), "", PROBE_SECONDS).text, strerror(ENOEXEC)))
        fail("this machine's kernel cannot start programs for %s"
             "\n  note: Linux 6.7 and later need no set-up for that"
             "\n  fix: install the packages qemu-user-static and binfmt-support",
             root->target->platform.cpu->name);
}

static void enter_namespaces(const struct root *root, const struct furnishing *furnishing, pid_t holder,
                             int mutex)
{
    const char *directory = real_path(".");
    struct strings qemu = qemu_cpu_options(
        root_is_emulated(root) ? static_qemu(root->target->platform.cpu) : NULL, root->target, root->path);
    uid_t user = geteuid();
    gid_t group = getegid();
    namespaces_join(holder);
    if (!root_is_emulated(root) || !dispatcher_register(root->target->platform.cpu)) {
        check_systems_handler(root, furnishing);
        journal_exchange("", furnishing->programs, RUN_FILES "/dispatch");
        if (qemu.count)
            setenv("QEMU_CPU", strings_last(qemu), 1);
    }
    unlock_directory(mutex);
    if (furnishing->is_for_root)
        pretend_ownership();
    else if (user != 0 && !become_user(user, group))
        fail("cannot enter %s as its user: %s", root->path, strerror(errno));
    if (chdir(directory) != 0 && !furnishing->is_for_root)
        fail("the sysroot has no %s, and this machine's is not shown inside\n  fix: work in a folder of your "
             "own",
             directory);
}

int root_run(const struct root *root, struct furnishing furnishing, int (*inside)(void *state), void *state)
{
    if (!*root->path)
        root_lock("");
    bool is_ours = is_locked(root->path);
    int use =
        is_ours ? -1 : lock_root(root->path, LOCK_SH, format("Waiting for a fetch into %s\n", root->path));
    /* One run at a time furnishes it, or clears it. */
    const char *guard = sysroot_resolve(root->path, "/usr");
    int mutex = lock_directory(guard, NULL);
    if (*root->path)
        add_account(root->path);
    struct table *links = complete(root, &furnishing);

    /* In a child, so that the root is cleared however this fails. */
    pid_t child = delegate_start();
    if (child == 0) {
        if (*root->path) {
            int hold = -1;
            pid_t holder = namespaces_start(root, links, furnishing.placed, &hold);
            enter_namespaces(root, &furnishing, holder, mutex);
            close(hold);
            wait(NULL);
        } else {
            check_systems_handler(root, &furnishing);
            furnish_container(links, &furnishing);
            unlock_directory(mutex);
        }
        prctl(PR_SET_PDEATHSIG, SIGKILL); /* which a new user namespace has cleared */
        exit(inside(state));
    }
    close(mutex);
    int status = delegate_await(child);

    mutex = lock_directory(guard, NULL);
    if (is_ours || flock(use, LOCK_EX | LOCK_NB) == 0)
        journal_undo(root->path);
    close(use);
    unlock_directory(mutex);
    if (lender)
        container_lend_loader();
    return status;
}
