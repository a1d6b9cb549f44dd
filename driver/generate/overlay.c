#include "generate/overlay.h"

#include "base/files.h"
#include "base/paths.h"

enum { LARGEST_LINKER_SCRIPT = 4096 };

/* libc.so is a linker script whose absolute paths the linker re-roots, but not the symlinks behind them.
   Returns a script with final paths, or null if the original will do. */
static const char *mended_script(const char *root, const char *path)
{
    const UT_string *content = read_file(path, LARGEST_LINKER_SCRIPT);
    const char *text = content ? utstring_body(content) : "";
    if (!strstr(text, "GROUP") && !strstr(text, "INPUT"))
        return NULL;
    UT_string *script = buffer_new();
    bool is_mended = false;
    for (size_t length; *text; text += length) {
        length = strcspn(text, BLANKS "(),");
        length += !length;
        const char *word = slice(text, length);
        bool is_path = word[0] == '/' && word[1] && word[1] != '*';
        const char *resolved = is_path ? sysroot_resolve(root, word) : NULL;
        is_mended |= is_path && is_file(resolved) && !same_file(resolved, format("%s%s", root, word));
        buffer_add(script, is_path ? format("\"%s\"", resolved) : word);
    }
    return is_mended ? utstring_body(script) : NULL;
}

struct tree overlay_tree(const struct sysroot *sysroot, const char *gcc_directory)
{
    const char *root = sysroot->root;
    struct tree tree = {0};
    struct table *seen = NULL;
    const char *runtime_only_libstdcxx = NULL;
    EACH_STRING (directory, strings_concat(STRINGS(gcc_directory), sysroot->libraries)) {
        EACH_STRING (name, directory_names(directory)) {
            bool is_library = strstr(name, ".so") || ends_with(name, ".a");
            if (!is_library || is_one_of(name, "libgcc.a liblto_plugin* libcc1*") ||
                !table_add(&seen, name, NULL))
                continue;
            const char *path = format("%s/%s", directory, name);
            const char *resolved = link_target(path) ? sysroot_resolve(root, path + strlen(root)) : path;
            const char *script = ends_with(name, ".so") ? mended_script(root, resolved) : NULL;
            if (script)
                tree_add_text(&tree, name, script);
            else if ((directory == gcc_directory || (resolved != path && !same_file(resolved, path))) &&
                     is_file(resolved))
                tree_add_link(&tree, name, resolved);
            if (equal(name, "libstdc++.so.6"))
                runtime_only_libstdcxx = resolved;
        }
    }
    /* A board without g++ has no development link, and the linker would take the compiler's newer library. */
    if (runtime_only_libstdcxx && !table_has(seen, "libstdc++.so"))
        tree_add_link(&tree, "libstdc++.so", runtime_only_libstdcxx);
    return tree;
}

struct tree mended_links(const struct sysroot *sysroot, struct strings directories)
{
    struct tree tree = {0};
    EACH_STRING (directory, directories)
        EACH_STRING (name, directory_names(directory)) {
            const char *path = format("%s/%s", directory, name);
            const char *resolved =
                link_target(path) ? sysroot_resolve(sysroot->root, path + strlen(sysroot->root)) : NULL;
            if (resolved && path_exists(resolved) && !same_file(resolved, path))
                tree_add_link(&tree, name, resolved);
        }
    return tree;
}

struct tree header_overlay_tree(const struct sysroot *sysroot)
{
    return mended_links(sysroot, sysroot->c_includes);
}
