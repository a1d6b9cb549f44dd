#include "run/root.h"
#include "store/places.h"

/* Kept for its hard links, which cost no room. */
#define DISPATCHER_COPY "/.nvcc-cross-dispatcher"

enum change { MADE = '+', EXCHANGED = '=' };

static _Noreturn void fail_at(const char *path)
{
    fail("cannot write %s: %s\n  note: --cross-enter has to write in the system that it enters"
         "\n  fix: %s",
         path, strerror(errno),
         is_in_foreign_container() ? "run this step of the Dockerfile as root"
                                   : "copy that system with --cross-fetch --cross-from=DIR");
}

static void note(const char *root, enum change change, const char *path)
{
    const char *journal = format("%s" JOURNAL, root);
    int file = open(journal, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644);
    if (file < 0 || dprintf(file, "%c%s%c", change, path, 0) < 0)
        fail_at(journal);
    close(file);
}

static bool is_there(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Its folder is found as inside, so that no link leads a change out of the root. */
static const char *outside(const char *root, const char *path)
{
    return format("%s/%s", sysroot_resolve(root, directory_of(path)), base_name(path));
}

const char *journal_make_mount_point(const char *root, const char *path, bool is_folder)
{
    const char *place = sysroot_resolve(root, path);
    if (equal(place, root) || is_there(place))
        return place;
    journal_make_mount_point(root, directory_of(place + strlen(root)), true);
    note(root, MADE, place + strlen(root));
    if (is_folder ? mkdir(place, 0755) != 0 : mknod(place, S_IFREG | 0644, 0) != 0)
        fail_at(place);
    return place;
}

void journal_make_link(const char *root, const char *path, const char *target)
{
    journal_make_mount_point(root, directory_of(path), true);
    const char *place = outside(root, path);
    if (is_there(place))
        return;
    note(root, MADE, path);
    if (symlink(target, place) != 0)
        fail_at(place);
}

void journal_exchange(const char *root, const struct program *programs, const char *dispatcher)
{
    const char *copy = format("%s" DISPATCHER_COPY, root);
    const UT_string *bytes = read_file(dispatcher, 64 * MEBIBYTE);
    note(root, MADE, DISPATCHER_COPY);
    if (!bytes || (!is_there(copy) && !write_file(copy, utstring_body(bytes), utstring_len(bytes), 0755)))
        fail_at(copy);
    EACH (const struct program, program, programs) {
        const char *place = program->path && *program->path ? outside(root, program->path) : NULL;
        if (!place || !equal(original_stamp(place), program->stamp) || is_there(set_aside_path(place)))
            continue;
        /* Others may be inside, so the name is never without a program. */
        const char *staged = format("%s.new", set_aside_path(place));
        note(root, EXCHANGED, program->path);
        if (link(copy, staged) != 0 && !write_file(staged, utstring_body(bytes), utstring_len(bytes), 0755))
            fail_at(place);
        if (link(place, set_aside_path(place)) != 0 || rename(staged, place) != 0)
            fail_at(place);
    }
}

/* A package that was upgraded meanwhile has put its own program there. */
static void put_back(const char *place, const char *copy)
{
    struct stat found;
    struct stat ours;
    const char *aside = set_aside_path(place);
    if (lstat(place, &found) == 0 && lstat(copy, &ours) == 0 && found.st_size == ours.st_size)
        rename(aside, place);
    unlink(aside);
    unlink(format("%s.new", aside));
}

void journal_undo(const char *root)
{
    const char *journal = format("%s" JOURNAL, root);
    const char *copy = format("%s" DISPATCHER_COPY, root);
    struct strings changes = strings_in(read_file(journal, 64 * MEBIBYTE));
    for (size_t i = changes.count; i--;) {
        const char *place = *changes.at[i] ? outside(root, changes.at[i] + 1) : copy;
        /* The user may have put something into a folder of ours. */
        if (*changes.at[i] == EXCHANGED)
            put_back(place, copy);
        else if (link_target(place) || is_empty_file(place))
            unlink(place);
        else
            rmdir(place);
    }
    unlink(copy);
    unlink(journal);
}
