#include "store/sysroots.h"

#include "store/board_copy.h"
#include "store/boards.h"
#include "store/places.h"

/* The copy in the making. Nothing else reads it, and a later copy of a board carries on with it. */
#define NEXT "next"
/* Starts the name of a folder that has only the twins for a tree of the user's. */
#define FOREIGN "@"

const char *sysroot_folder(const char *name)
{
    return store_find(STORE_SYSROOTS) ? format("%s/%s", store_find(STORE_SYSROOTS), name) : NULL;
}

struct strings sysroot_names(void)
{
    return store_find(STORE_SYSROOTS) ? directory_names(store_find(STORE_SYSROOTS)) : NO_STRINGS;
}

const char *sysroot_in(const char *folder)
{
    const char *root = folder ? format("%s/" SAVED_CURRENT "/" SAVED_ROOT, folder) : NULL;
    return root && is_directory(root) ? root : NULL;
}

static const char *own_folder(const char *root)
{
    const char *folder = directory_of(directory_of(real_path(root)));
    EACH_STRING (place, STRINGS(store_find(STORE_SYSROOTS), store_find(STORE_BOARDS)))
        if (equal(directory_of(folder), real_path(place)))
            return folder;
    return NULL;
}

const char *folder_for_root(const char *root)
{
    const char *own = *root ? own_folder(root) : NULL;
    return own ? own : format("%s/" FOREIGN "%s", store_path(STORE_SYSROOTS), fingerprint_text(root));
}

const char *sysroot_record_file(const char *root)
{
    return own_folder(root)
               ? first_file(paths_under(directory_of(root), STRINGS(SAVED_PACKAGES, SAVED_CONTENTS)))
               : NULL;
}

bool sysroot_is_of_packages(const char *root)
{
    return own_folder(root) && !is_file(format("%s/" SAVED_CONTENTS, directory_of(root))) &&
           sysroot_record_file(root);
}

struct root *context_root(const struct context *context)
{
    const char *path = context->sysroot ? context->sysroot->root : "";
    const char *shell = original_of(sysroot_resolve(path, "/bin/sh"));
    if (binary_cpu(shell) != context->target->platform.cpu || (!*path && !is_in_container()))
        return NULL;
    return BOXED(struct root, path, context->target, context->rules,
                 .twins = format("%s/twins", folder_for_root(path)));
}

struct update update_begin(const char *folder)
{
    store_lock();
    /* A board's files are for its user alone. */
    make_directories(directory_of(folder), 0700);
    struct update update = {.folder = format("%s/%s", real_path(directory_of(folder)), base_name(folder))};
    update.next = format("%s/" NEXT, update.folder);
    update.root = format("%s/" SAVED_ROOT, update.next);
    update.previous = format("%s/" SAVED_CURRENT "/" SAVED_ROOT, update.folder);
    root_lock(update.previous);
    if (!make_directories(update.root, 0755))
        store_fail_to_write(update.root);
    links_remove(update.root);
    return update;
}

void update_start_afresh(const struct update *update)
{
    cleanup_directory(is_directory(update->previous) ? update->next : update->folder);
    remove_tree(update->next);
    if (!make_directories(update->root, 0755))
        store_fail_to_write(update->root);
}

void update_commit(const struct update *update, bool is_changed)
{
    hold_signals();
    const char *current = format("%s/" SAVED_CURRENT, update->folder);
    if (is_changed && !replace_directory(current, update->next))
        store_fail_to_write(current);
    cleanup_keep_directory(update->folder);
    remove_tree(update->next);
    remove_tree(format("%s.old", update->next));
    root_lock(update->previous);
}

void sysroot_remove(const char *folder)
{
    store_lock();
    root_lock(format("%s/" SAVED_CURRENT "/" SAVED_ROOT, folder));
    /* It is renamed first, so that no build meets half a tree. */
    remove_tree(format("%s/" NEXT, folder));
    rename(format("%s/" SAVED_CURRENT, folder), format("%s/" NEXT, folder));
    remove_tree(folder);
    if (path_exists(folder))
        fail("cannot remove all of %s\n  fix: check who owns its files", folder);
    if (!sysroot_names().count && !saved_folder_names().count)
        remove_tree(store_path(STORE_APT));
}

void link_tree(const char *original, const char *copy)
{
    command_check(STRINGS(require_program("cp", "coreutils", "a fetch"), "-alT", "--", original, copy),
                  format("write %s", copy));
}

void sysroot_save(const char *root, const char *file)
{
    const char *tar = require_program("tar", "tar", "--cross-save");
    if (!matches_any(file, STRINGS("*.tar", "*.tar.gz", "*.tgz", "*.tar.xz", "*.tar.zst", "*.tar.bz2")))
        fail("--cross-save writes a tar file, and %s is not named like one"
             "\n  fix: end the name in .tar, .tar.gz, .tar.xz or .tar.zst",
             file);
    if (is_within(real_path(directory_of(file)), root))
        fail("%s is inside the sysroot\n  fix: name a file elsewhere", file);
    root_lock(root);
    /* tar chooses the compression by the end of the name. */
    const char *staged = format("%s/.%d.%s", directory_of(file), getpid(), base_name(file));
    cleanup_output(staged);
    command_check(STRINGS(tar, "--create", "--auto-compress", "--force-local", "--numeric-owner", "--owner=0",
                          "--group=0", "--anchored", "--exclude=./root/*", "--exclude=./tmp/*",
                          "--exclude=./etc/*shadow*", "--exclude=./etc/apt/auth.conf*",
                          "--exclude=./etc/ssh/*_key", "--exclude=./etc/ssl/private/*", "--file", staged,
                          "--directory", root, "."),
                  format("write %s", file));
    if (rename(staged, file) != 0)
        fail("cannot write %s: %s", file, strerror(errno));
}
