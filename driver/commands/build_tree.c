/* CMake and Meson keep the compilers that a tree was first configured with, whatever the environment says. */
#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"
#include "commands/commands.h"

/* The value of the last of those options; null if there is none. */
static const char *value_of(struct strings arguments, const char *letter, const char *name)
{
    const char *value = NULL;
    for (size_t i = 0; i < arguments.count; i++) {
        const char *word = arguments.at[i];
        if (equal(word, letter) || equal(word, name))
            value = i + 1 < arguments.count ? arguments.at[i + 1] : NULL;
        else if (starts_with(word, letter))
            value = word + strlen(letter);
        else if (starts_with(word, format("%s=", name)))
            value = after_marker(word, "=");
    }
    return value;
}

/* The directories that may be the command's tree. */
static struct strings trees_of(const char *tool, struct strings arguments)
{
    bool is_cmake = equal(tool, "cmake");
    EACH_STRING (word, arguments)
        if (is_one_of(word, "--fresh --wipe --version --help -E -P --preset*"))
            return NO_STRINGS;
    const char *named =
        is_cmake ? value_of(arguments, "-B", "--build") : value_of(arguments, "-C", "--directory");
    if (named)
        return STRINGS(named);
    struct strings trees = STRINGS(".");
    EACH_STRING (word, is_cmake || equal(tool, "meson") ? arguments : NO_STRINGS)
        strings_add(&trees, *word != '-' && is_directory(word) ? word : NULL);
    return trees;
}

struct strings with_preset_guard(struct strings arguments, const char *directory)
{
    bool has_preset = false;
    EACH_STRING (word, arguments) {
        if (is_one_of(word, "--build --install --workflow --list-presets* -E -P"))
            return arguments;
        has_preset |= starts_with(word, "--preset");
    }
    return has_preset ? strings_concat(arguments, STRINGS("-C", format("%s/" CMAKE_GUARD_FILE, directory)))
                      : arguments;
}

void check_build_tree(struct strings command, const char *directory)
{
    const char *tool = base_name(command.at[0]);
    if (!is_one_of(tool, "cmake meson ninja make gmake"))
        return;
    EACH_STRING (tree, trees_of(tool, strings_after(command, 1)))
        EACH_STRING (path, paths_under(tree, STRINGS("CMakeCache.txt", "meson-info/intro-compilers.json"))) {
            const UT_string *choices = read_file(path, 64 * MEBIBYTE);
            /* Meson writes a cache with no tools in it for its own runs of CMake. */
            if (choices && !strstr(utstring_body(choices), format("%s/", directory)) &&
                !strstr(real_path(path), "/meson-private/"))
                fail("%s " OTHER_TOOLS, real_path(tree));
        }
}
