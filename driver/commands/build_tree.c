/* CMake and Meson keep the compilers that a tree was first configured with, whatever the environment says. */
#include "base/diag.h"
#include "base/files.h"
#include "base/paths.h"
#include "commands/commands.h"
#include "target/checks.h"

/* Only CMake knows where a preset's tree is, but make and ninja say where they are started. Each fails on the
   other's question, and neither builds anything. */
static const char *preset_tree(const char *cmake, struct strings arguments)
{
    static const struct {
        const char *question[3];
        const char *before;
        const char *after;
    } tools[] = {
        {{"--eval=$(info tree=$(CURDIR))$(error asked)"}, "tree=/", "\n"},
        {{"-t", "compdb", "phony"}, "\"directory\": \"/", "\""},
    };
    struct strings command =
        STRINGS(cmake, "--build", "--preset", option_value(arguments, NULL, "--preset"), "--");
    for (size_t i = 0; i < COUNT(tools); i++) {
        struct strings question = strings_concat(command, strings_of(tools[i].question, 3));
        const char *tree = after_marker(command_capture(question, "", NO_TIME_LIMIT).text, tools[i].before);
        if (tree)
            return format("/%s", slice(tree, strcspn(tree, tools[i].after)));
    }
    return NULL;
}

/* The directories that may be the command's tree. */
static struct strings trees_of(const char *program, struct strings arguments)
{
    const char *tool = base_name(program);
    bool is_cmake = equal(tool, "cmake");
    if (is_cmake && strings_contain(arguments, "--build") && option_value(arguments, NULL, "--preset"))
        return STRINGS(preset_tree(program, arguments));
    EACH_STRING (word, arguments)
        if (is_one_of(word, "--fresh --wipe --version --help -E -P --preset*"))
            return NO_STRINGS;
    const char *named =
        is_cmake ? option_value(arguments, "-B", "--build") : option_value(arguments, "-C", "--directory");
    if (named)
        return STRINGS(named);
    struct strings trees = STRINGS(".");
    if (is_cmake || equal(tool, "meson"))
        EACH_STRING (word, arguments)
            strings_add(&trees, *word != '-' && is_directory(word) ? word : NULL);
    return trees;
}

void check_build_tree(const struct front *front, const char *program, struct strings arguments)
{
    if (!is_one_of(base_name(program), "cmake meson ninja make gmake"))
        return;
    EACH_STRING (tree, trees_of(program, arguments))
        EACH_STRING (path, paths_under(tree, STRINGS("CMakeCache.txt", "meson-info/intro-compilers.json"))) {
            const UT_string *choices = read_file(path, 64 * MEBIBYTE);
            /* Meson writes a cache with no tools in it for its own runs of CMake. */
            if (choices && !strstr(utstring_body(choices), format("%s/", front->directory)) &&
                !strstr(real_path(path), "/meson-private/"))
                refuse(choices_of(front)->allow, CHECK_BUILD_TREE, "%s " OTHER_TOOLS, real_path(tree));
        }
}
