#include "store/generated.h"

#include "probe/cache.h"

struct entry {
    const char *bytes; /* of the file, or of the link's target */
    size_t size;
    mode_t mode; /* 0 for a link */
};

static void add(struct tree *tree, const char *path, const char *bytes, size_t size, mode_t mode)
{
    if (strstr(path, "..") && strings_contain(strings_split(path, "/"), ".."))
        fail("the name '%s' leads out of its folder, so no file is written for it", path);
    table_add(&tree->entries, path, BOXED(struct entry, bytes, size, mode));
}

void tree_add_link(struct tree *tree, const char *path, const char *target)
{
    add(tree, path, target, strlen(target), 0);
}

void tree_add_bytes(struct tree *tree, const char *path, const UT_string *content)
{
    add(tree, path, utstring_body(content), utstring_len(content), 0666);
}

void tree_add_program(struct tree *tree, const char *path, const UT_string *content)
{
    add(tree, path, utstring_body(content), utstring_len(content), 0777);
}

void tree_add_text(struct tree *tree, const char *path, const char *text)
{
    add(tree, path, text, strlen(text), 0666);
}

void tree_add_script(struct tree *tree, const char *path, const char *text)
{
    add(tree, path, text, strlen(text), 0777);
}

void tree_add_tree(struct tree *tree, const char *folder, struct tree inner)
{
    EACH_ENTRY (each, inner.entries)
        table_add(&tree->entries, folder ? format("%s/%s", folder, each->key) : each->key, each->value);
}

struct tree tree_relinked(struct tree tree, const char *(*moved)(const void *state, const char *path),
                          const void *state)
{
    struct tree result = {0};
    EACH_ENTRY (each, tree.entries) {
        const struct entry *entry = each->value;
        if (!entry->mode && *entry->bytes == '/')
            tree_add_link(&result, each->key, moved(state, entry->bytes));
        else
            table_add(&result.entries, each->key, each->value);
    }
    return result;
}

static bool is_in_place(const struct entry *entry, const char *path)
{
    if (!entry->mode)
        return equal(link_target(path), entry->bytes);
    const UT_string *content = read_file(path, entry->size);
    return content && utstring_len(content) == entry->size &&
           memcmp(utstring_body(content), entry->bytes, entry->size) == 0;
}

bool tree_entry_is_written(const struct table *entry, const char *directory)
{
    return is_in_place(entry->value, format("%s/%s", directory, entry->key));
}

bool tree_is_written(struct tree tree, const char *directory)
{
    EACH_ENTRY (each, tree.entries)
        if (!tree_entry_is_written(each, directory))
            return false;
    return true;
}

bool tree_write(struct tree tree, const char *directory, unsigned mask)
{
    EACH_ENTRY (each, tree.entries) {
        const struct entry *entry = each->value;
        const char *path = format("%s/%s", directory, each->key);
        if (is_in_place(entry, path))
            continue;
        if (!make_directories(directory_of(path), 0777 & ~mask) ||
            !(entry->mode ? write_file(path, entry->bytes, entry->size, entry->mode & ~mask)
                          : write_link(path, entry->bytes)))
            return false;
    }
    return true;
}

const char *tree_cached(struct tree tree, const char *kind)
{
    UT_string *summary = buffer_new();
    EACH_ENTRY (each, tree.entries) {
        const struct entry *entry = each->value;
        uint64_t content = fingerprint(entry->bytes, entry->size);
        buffer_add(summary, format("%s %jx\n", each->key, (uintmax_t)content));
    }
    const char *cache = cache_directory();
    const char *directory =
        cache ? format("%s/%s/%s", cache, kind, fingerprint_text(utstring_body(summary))) : NULL;
    if (directory && tree_write(tree, directory, 077))
        return directory;
    directory = scratch_path(kind);
    if (!tree_write(tree, directory, 077))
        fail("cannot write %s: %s\n  fix: set XDG_CACHE_HOME or TMPDIR to a writable directory", directory,
             strerror(errno));
    return directory;
}

const char *file_cached(const char *kind, const char *name, const char *text)
{
    struct tree tree = {0};
    tree_add_text(&tree, name, text);
    return format("%s/%s", tree_cached(tree, kind), name);
}
