#include "store/generated.h"

#include "probe/cache.h"

enum { LARGEST_LINKER_SCRIPT = 4096 };

/* What an overlay holds, and the files and directories that it was worked out from. */
struct survey {
    struct strings entries; /* in threes: a name, "link" or "script", and the target or the text */
    struct table *dependencies;
};

/* libc.so is a linker script whose absolute paths the linker re-roots, but not the symlinks behind them.
   Returns a script with final paths, or null if the original will do. */
static const char *corrected_script(struct survey *survey, const char *root, const char *path)
{
    const char *text = read_text(path, LARGEST_LINKER_SCRIPT);
    if (!after_marker(text, "GROUP") && !after_marker(text, "INPUT"))
        return NULL;
    table_add(&survey->dependencies, path, NULL);
    UT_string *script = buffer_new();
    bool is_corrected = false;
    for (size_t length; *text; text += length) {
        length = strcspn(text, BLANKS "(),");
        length += !length;
        const char *word = slice(text, length);
        bool is_path = word[0] == '/' && word[1] && word[1] != '*';
        const char *resolved = is_path ? sysroot_trace(root, word, &survey->dependencies) : NULL;
        is_corrected |= is_path && is_file(resolved) && !same_file(resolved, format("%s%s", root, word));
        buffer_add(script, is_path ? format("\"%s\"", resolved) : word);
    }
    return is_corrected ? utstring_body(script) : NULL;
}

static const char *follow(struct survey *survey, const char *root, const char *path)
{
    return link_target(path) ? sysroot_trace(root, path + strlen(root), &survey->dependencies) : path;
}

static void survey_libraries(struct survey *survey, const char *root, struct strings directories,
                             const char *gcc_directory)
{
    struct table *seen = NULL;
    const char *runtime_only_libstdcxx = NULL;
    EACH_STRING (directory, directories) {
        EACH_STRING (name, directory_names(directory)) {
            bool is_library = strstr(name, ".so") || ends_with(name, ".a");
            if (!is_library || is_one_of(name, "libgcc.a liblto_plugin* libcc1*") ||
                !table_add(&seen, name, NULL))
                continue;
            const char *path = format("%s/%s", directory, name);
            const char *resolved = follow(survey, root, path);
            const char *script = ends_with(name, ".so") ? corrected_script(survey, root, resolved) : NULL;
            if (script) {
                APPEND(&survey->entries, name, "script", script);
            } else if ((directory == gcc_directory || (resolved != path && !same_file(resolved, path))) &&
                       is_file(resolved)) {
                APPEND(&survey->entries, name, "link", resolved);
            }
            if (equal(name, "libstdc++.so.6"))
                runtime_only_libstdcxx = resolved;
        }
    }
    /* A board without g++ has no development link, and the linker would take the compiler's newer library. */
    if (runtime_only_libstdcxx && !table_has(seen, "libstdc++.so"))
        APPEND(&survey->entries, "libstdc++.so", "link", runtime_only_libstdcxx);
}

static void survey_links(struct survey *survey, const char *root, struct strings directories)
{
    EACH_STRING (directory, directories)
        EACH_STRING (name, directory_names(directory)) {
            const char *path = format("%s/%s", directory, name);
            const char *resolved = follow(survey, root, path);
            if (resolved != path && path_exists(resolved) && !same_file(resolved, path))
                APPEND(&survey->entries, name, "link", resolved);
        }
}

/* A survey looks at every file, so it is done once, and again when one of the directories changes. */
static struct tree remembered_overlay(const char *root, struct strings directories, bool is_of_libraries,
                                      const char *gcc_directory)
{
    const char *key = format("overlay " NVCC_CROSS_VERSION " %d\n%s\n%s", is_of_libraries, root,
                             strings_join(directories, "\n"));
    struct survey survey = {0};
    if (directories.count && !cache_get_strings(key, &survey.entries)) {
        time_t started = time(NULL);
        struct strings dependencies = directories;
        if (is_of_libraries)
            survey_libraries(&survey, root, directories, gcc_directory);
        else
            survey_links(&survey, root, directories);
        EACH_ENTRY (dependency, survey.dependencies)
            if (!strings_contain(directories, dependency->key))
                strings_add(&dependencies, dependency->key);
        cache_put_strings(key, survey.entries, dependencies, started);
    }
    struct tree tree = {0};
    for (size_t i = 0; i + 2 < survey.entries.count; i += 3) {
        const char *const *entry = survey.entries.at + i;
        if (equal(entry[1], "link"))
            tree_add_link(&tree, entry[0], entry[2]);
        else
            tree_add_text(&tree, entry[0], entry[2]);
    }
    return tree;
}

struct tree overlay_tree(const struct sysroot *sysroot, const char *gcc_directory)
{
    return remembered_overlay(sysroot->root, strings_concat(STRINGS(gcc_directory), sysroot->libraries), true,
                              gcc_directory);
}

struct tree corrected_links(const struct sysroot *sysroot, struct strings directories)
{
    return remembered_overlay(sysroot->root, directories, false, NULL);
}

struct tree header_overlay_tree(const struct sysroot *sysroot)
{
    return corrected_links(sysroot, sysroot->c_includes);
}
