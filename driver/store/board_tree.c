#include "store/board_copy.h"

#include <fts.h>

/* What --munge-links puts before a link's text. */
#define DISABLED "/rsyncd-munged/"

static _Noreturn void fail_at(const char *path)
{
    fail("cannot put the copy in order, at %s: %s", path, strerror(errno));
}

static struct strings links_under(const char *root)
{
    struct strings links = {0};
    FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        fail_at(root);
    for (const FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS || entry->fts_info == FTS_ERR) {
            errno = entry->fts_errno;
            fail_at(entry->fts_path);
        }
        if (entry->fts_info == FTS_SL)
            strings_add(&links, format("%s", entry->fts_path));
    }
    if (errno)
        fail_at(root);
    fts_close(walk);
    return links;
}

static void redirect(const char *link, const char *text)
{
    if (unlink(link) != 0 || symlink(text, link) != 0)
        fail_at(link);
}

static const char *text_of(const char *link)
{
    const char *text = link_target(link);
    if (!text)
        fail_at(link);
    return text;
}

/* Up through real directories to the root, and from there only down. */
static const char *confined_text(const char *root, const char *path)
{
    struct strings steps = {0};
    for (size_t depth = strings_split(path, "/").count; depth > 1; depth--)
        strings_add(&steps, "..");
    strings_extend(&steps, strings_split(sysroot_resolve(root, path) + strlen(root), "/"));
    return steps.count ? strings_join(steps, "/") : ".";
}

struct strings links_confine(const char *root)
{
    struct strings links = links_under(root);
    EACH_STRING (link, links) {
        const char *text = after_prefix(text_of(link), DISABLED);
        if (text)
            redirect(link, text);
    }
    EACH_STRING (link, links) {
        const char *text = text_of(link);
        if (*text == '/' || strings_contain(strings_split(text, "/"), ".."))
            redirect(link, confined_text(root, link + strlen(root)));
    }
    struct strings dangling = {0};
    EACH_STRING (link, links)
        if (!path_exists(link))
            strings_add(&dangling, link + strlen(root));
    return dangling;
}

void links_remove(const char *root)
{
    EACH_STRING (link, links_under(root))
        if (unlink(link) != 0)
            fail_at(link);
}

/* Now, if `old` is null. */
static void set_time(const char *path, const struct stat *old)
{
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT},
                               old ? old->st_mtim : (struct timespec){.tv_nsec = UTIME_NOW}};
    if (utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) != 0)
        fail_at(path);
}

static bool have_same_bytes(const char *path, const char *other)
{
    FILE *files[] = {fopen(path, "re"), fopen(other, "re")};
    char blocks[2][1 << 14];
    bool is_same = files[0] && files[1];
    for (size_t size = 1; is_same && size;) {
        size = fread(blocks[0], 1, sizeof blocks[0], files[0]);
        is_same =
            fread(blocks[1], 1, sizeof blocks[1], files[1]) == size && !memcmp(blocks[0], blocks[1], size);
    }
    for (size_t i = 0; i < 2; i++)
        if (files[i])
            fclose(files[i]);
    return is_same;
}

/* `old_path` is null if there was nothing. Adds to `redirected` the links that replace something else. */
static bool date(const char *path, const char *old_path, struct strings *redirected)
{
    struct stat status;
    struct stat old = {0};
    if (lstat(path, &status) != 0)
        fail_at(path);
    bool existed = old_path && lstat(old_path, &old) == 0;
    bool is_same = existed && (old.st_mode & S_IFMT) == (status.st_mode & S_IFMT);
    if (S_ISDIR(status.st_mode)) {
        struct strings names = directory_names(path);
        bool differs = !is_same || directory_names(old_path).count != names.count;
        EACH_STRING (name, names)
            differs |= date(format("%s/%s", path, name), is_same ? format("%s/%s", old_path, name) : NULL,
                            redirected);
        return differs;
    }
    if (is_same && old.st_ino == status.st_ino)
        return false;
    /* A file that a failed run left is not linked to the old one, and has the time of that run. */
    is_same = is_same && old.st_size == status.st_size &&
              (S_ISLNK(status.st_mode) ? equal(link_target(path), link_target(old_path))
                                       : have_same_bytes(path, old_path));
    set_time(path, is_same ? &old : NULL);
    if (!is_same && existed && S_ISLNK(status.st_mode))
        strings_add(redirected, path);
    return !is_same;
}

/* Every link in a copy stays inside it, and `seen` ends their loops. */
static void renew_behind(const char *link, struct table **seen)
{
    const char *path = path_exists(link) ? real_path(link) : NULL;
    if (!path || table_get(*seen, path))
        return;
    table_add(seen, path, (void *)path);
    if (!is_directory(path))
        set_time(path, NULL);
    EACH_STRING (name, directory_names(path))
        renew_behind(format("%s/%s", path, name), seen);
}

bool changes_date(const char *root, const char *previous)
{
    struct strings redirected = {0};
    bool differs = date(root, previous, &redirected);
    /* make and ninja see only the time of the file that a link leads to. */
    struct table *seen = NULL;
    EACH_STRING (link, redirected)
        renew_behind(link, &seen);
    return differs;
}
