/* What a copied sysroot had when it came, which tells the source's changes from the user's. */
#include "probe/dpkg.h"
#include "store/places.h"
#include "store/sysroots.h"

/* A file's content or a link's text, with the size and time by which it need not be read again. */
struct content {
    const char *stamp;
    const char *hash;
};

struct listing_of_tree {
    const char *root;
    struct table *known; /* path -> its content when it was last listed */
    struct table *files;
};

static bool add_file(const char *path, const struct stat *status, void *state)
{
    struct listing_of_tree *listing = state;
    const char *name = path + strlen(listing->root);
    if (S_ISDIR(status->st_mode))
        return true;
    struct content *content =
        BOXED(struct content, .stamp = format("%jd:%jd.%ld", (intmax_t)status->st_size,
                                              (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec));
    const struct content *known = table_get(listing->known, name);
    if (S_ISLNK(status->st_mode)) {
        content->hash = format("link-%s", fingerprint_text(link_target(path) ? link_target(path) : ""));
    } else if (known && equal(known->stamp, content->stamp)) {
        content->hash = known->hash;
    } else {
        struct mapping file = S_ISREG(status->st_mode) ? map_file(path) : (struct mapping){0};
        content->hash = format("%jx", (uintmax_t)fingerprint(file.bytes, file.size));
        unmap_file(file);
    }
    table_add(&listing->files, name, content);
    return true;
}

static struct table *files_of(const char *root, struct table *known)
{
    struct listing_of_tree listing = {root, known, NULL};
    if (is_directory(root))
        walk_tree(root, add_file, &listing);
    return listing.files;
}

/* Null-ended: the format, and then STAMP HASH PATH for each file. */
static struct table *read_contents(const char *path)
{
    struct strings lines = strings_in(read_file(path, 1024 * MEBIBYTE));
    struct table *files = NULL;
    if (lines.count && !equal(lines.at[0], "1"))
        fail("%s has a format that this nvcc-cross does not read\n  fix: upgrade it", path);
    EACH_STRING (line, strings_after(lines, 1)) {
        struct strings words = strings_split(slice(line, strcspn(line, "/")), " ");
        if (words.count == 2)
            table_add(&files, strchr(line, '/'), BOXED(struct content, words.at[0], words.at[1]));
    }
    return files;
}

static void write_contents(const char *path, const struct table *files)
{
    UT_string *text = buffer_new();
    buffer_add_bytes(text, "1", 2);
    EACH_ENTRY (file, files) {
        const struct content *content = file->value;
        buffer_add(text, format("%s %s %s", content->stamp, content->hash, file->key));
        buffer_add_char(text, 0);
    }
    if (!write_file(path, utstring_body(text), utstring_len(text), 0644))
        store_fail_to_write(path);
}

static const char *hash_in(struct table *files, const char *path)
{
    const struct content *content = table_get(files, path);
    return content ? content->hash : NULL;
}

/* False if the new tree has something else on the way. */
static bool carry_over(const struct update *update, const char *path)
{
    const char *place = format("%s%s", update->root, path);
    if (!equal(sysroot_resolve(update->root, directory_of(path)), sysroot_resolve("", directory_of(place))) ||
        !make_directories(directory_of(place), 0755))
        return false;
    unlink(place);
    return linkat(AT_FDCWD, format("%s%s", update->previous, path), AT_FDCWD, place, 0) == 0;
}

static void keep_users_files(const struct update *update, struct table *was, struct table *is,
                             struct strings allowed)
{
    struct strings kept = {0};
    struct strings lost = {0};
    EACH_ENTRY (file, files_of(update->previous, was)) {
        const char *own = ((const struct content *)file->value)->hash;
        const char *fresh = hash_in(is, file->key);
        if (equal(own, hash_in(was, file->key)) || equal(own, fresh))
            continue;
        bool is_made_again =
            matches_any(file->key, STRINGS("*/__pycache__/*", "/var/cache/*", "/var/log/*", "/var/lib/apt/*",
                                           "/etc/ld.so.cache", "/etc/passwd", "/etc/group"));
        bool is_kept = (!fresh || equal(fresh, hash_in(was, file->key))) && carry_over(update, file->key);
        if (!is_made_again)
            strings_add(is_kept ? &kept : &lost, file->key);
    }
    if (lost.count)
        refuse(allowed, CHECK_OVERWRITE,
               "the new copy replaces files that were changed under --cross-enter\n  note: they are %s"
               "\n  fix: save what you need from %s, or install it again afterwards",
               printable(some_of(lost)), update->previous);
    if (kept.count)
        printf("Kept what was installed under --cross-enter: %s\n", printable(some_of(kept)));
}

static void tell_of(const char *what, const char *how, struct strings names)
{
    if (names.count)
        printf("  %s %s: %s\n", what, how, printable(some_of(names)));
}

static bool tell_of_changes(const char *what, struct table *was, struct table *is)
{
    struct strings added = {0};
    struct strings changed = {0};
    struct strings removed = {0};
    EACH_ENTRY (entry, is)
        if (!equal(hash_in(was, entry->key), hash_in(is, entry->key)))
            strings_add(table_has(was, entry->key) ? &changed : &added, entry->key);
    EACH_ENTRY (entry, was)
        strings_add(&removed, table_has(is, entry->key) ? NULL : entry->key);
    tell_of(what, "added", strings_sorted(added));
    tell_of(what, "changed", strings_sorted(changed));
    tell_of(what, "removed", strings_sorted(removed));
    return added.count || changed.count || removed.count;
}

static struct table *versions_in(const char *root)
{
    struct table *versions = NULL;
    EACH (const struct package, package, installed_packages(root))
        table_add(&versions, package->name, BOXED(struct content, .hash = package->version));
    return versions;
}

bool contents_settle(const struct update *update, struct strings allowed)
{
    const char *current = directory_of(update->previous);
    struct table *noted = read_contents(format("%s/" SAVED_CONTENTS, current));
    /* A copy from before --cross-enter has no list, and nothing of the user's. */
    struct table *was = noted ? noted : files_of(update->previous, NULL);
    struct table *is = files_of(update->root, was);
    write_contents(format("%s/" SAVED_CONTENTS, update->next), is);
    if (!was)
        return true;
    puts("Since the last copy:");
    struct table *old_versions = versions_in(update->previous);
    struct table *new_versions = versions_in(update->root);
    if (!equal(hash_in(was, "/var/lib/dpkg/status"), hash_in(is, "/var/lib/dpkg/status")))
        tell_of_changes("packages", old_versions, new_versions);
    bool is_changed = tell_of_changes("files", was, is);
    if (!is_changed)
        puts("  nothing has changed");
    fflush(stdout);
    if (is_changed)
        keep_users_files(update, was, is, allowed);
    return is_changed || !noted;
}
