#include "store/board_copy.h"

/* What --munge-links puts before a link's text. */
#define DISABLED "/rsyncd-munged/"

static _Noreturn void fail_at(const char *path)
{
    fail("cannot put the copy in order, at %s: %s", path, strerror(errno));
}

static bool add_link(const char *path, const struct stat *status, void *links)
{
    strings_add(links, S_ISLNK(status->st_mode) ? path : NULL);
    return true;
}

static bool tame(const char *path, const struct stat *status, void *links)
{
    mode_t mode = (status->st_mode & 0755) | (S_ISDIR(status->st_mode) ? 0700 : 0600);
    if (S_ISLNK(status->st_mode))
        return add_link(path, status, links);
    if (!S_ISDIR(status->st_mode) && !S_ISREG(status->st_mode))
        unlink(path);
    else if (mode != (status->st_mode & ALLPERMS) && chmod(path, mode) != 0)
        fail_at(path);
    return true;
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

/* Up through real directories, at most to the root, and from there only down. Where it can, it keeps the
   link's own step, which dpkg and the alternatives know it by. */
static const char *confined_text(const char *root, const char *path, const char *text)
{
    size_t depth = strings_split(path, "/").count - 1;
    struct strings names = strings_split(text, "/");
    size_t ups = 0;
    while (*text != '/' && ups < names.count && equal(names.at[ups], ".."))
        ups++;
    bool is_plain = ups <= depth && !strings_contain(strings_after(names, ups), "..");
    if (is_plain && *text != '/')
        return text;
    struct strings steps = {0};
    while (steps.count < depth)
        strings_add(&steps, "..");
    strings_extend(&steps, is_plain ? names : strings_split(sysroot_resolve(root, path) + strlen(root), "/"));
    return steps.count ? strings_join(steps, "/") : ".";
}

struct strings tree_make_safe(const char *root)
{
    struct strings links = {0};
    walk_tree(root, tame, &links);
    EACH_STRING (link, links) {
        const char *text = after_prefix(text_of(link), DISABLED);
        if (text)
            redirect(link, text);
    }
    EACH_STRING (link, links) {
        const char *text = confined_text(root, link + strlen(root), text_of(link));
        if (!equal(text, text_of(link)))
            redirect(link, text);
    }
    struct strings dangling = {0};
    EACH_STRING (link, links)
        if (!path_exists(link))
            strings_add(&dangling, link + strlen(root));
    return dangling;
}

void links_remove(const char *root)
{
    struct strings links = {0};
    walk_tree(root, add_link, &links);
    EACH_STRING (link, links)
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
static void date(const char *path, const char *old_path, struct strings *redirected)
{
    struct stat status;
    struct stat old = {0};
    if (lstat(path, &status) != 0)
        fail_at(path);
    bool existed = old_path && lstat(old_path, &old) == 0;
    bool is_same = existed && (old.st_mode & S_IFMT) == (status.st_mode & S_IFMT);
    if (S_ISDIR(status.st_mode))
        EACH_STRING (name, directory_names(path))
            date(format("%s/%s", path, name), is_same ? format("%s/%s", old_path, name) : NULL, redirected);
    if (S_ISDIR(status.st_mode) || (is_same && old.st_ino == status.st_ino))
        return;
    /* A file that a failed run left is not linked to the old one, and has the time of that run. */
    is_same = is_same && old.st_size == status.st_size &&
              (S_ISLNK(status.st_mode) ? equal(link_target(path), link_target(old_path))
                                       : have_same_bytes(path, old_path));
    set_time(path, is_same ? &old : NULL);
    if (!is_same && existed && S_ISLNK(status.st_mode))
        strings_add(redirected, path);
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

void changes_date(const char *root, const char *previous)
{
    struct strings redirected = {0};
    date(root, previous, &redirected);
    /* make and ninja see only the time of the file that a link leads to. */
    struct table *seen = NULL;
    EACH_STRING (link, redirected)
        renew_behind(link, &seen);
}
