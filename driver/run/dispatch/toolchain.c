/* The twins of gcc and binutils are cross tools. This makes up for what those do otherwise than native ones.
 */
#include "run/dispatch/dispatch.h"

struct strings all_arguments(struct strings argv)
{
    struct strings words = {0};
    EACH_STRING (word, strings_after(argv, 1)) {
        const char *text = *word == '@' ? read_text(word + 1, 64 * MEBIBYTE) : NULL;
        strings_extend(&words, text ? strings_split(text, BLANKS "\"'") : STRINGS(word));
    }
    return words;
}

/* A cross compiler ignores the variable. */
static bool suits_cross_driver(struct strings words)
{
    bool links = true;
    EACH_STRING (word, words)
        links &= !is_one_of(word, "-c -S -E -M -MM -fsyntax-only");
    return !links || !environment("LIBRARY_PATH");
}

/* Its own folders are hidden. The first -idirafter comes just where they would. */
static struct strings with_native_headers(const struct program *program, struct strings argv,
                                          struct strings words)
{
    struct strings flags = STRINGS(argv.at[0], "-isysroot", INSIDE "/none");
    bool takes_cxx = !strings_contain(words, "-nostdinc++");
    if (!strings_contain(words, "-nostdinc"))
        EACH_STRING (folder, program->words)
            if ((takes_cxx || !strstr(folder, "/c++/")) && is_directory(folder))
                APPEND(&flags, "-idirafter", folder);
    return strings_concat(flags, strings_after(argv, 1));
}

/* Only a native linker looks there for what a library needs, after the run paths. */
static struct strings with_library_path(struct strings argv, struct strings words)
{
    struct strings folders = {0};
    for (size_t i = 0; i < words.count; i++)
        strings_add(&folders, i && is_one_of(words.at[i - 1], "-rpath --rpath -R")
                                  ? words.at[i]
                                  : after_marker(words.at[i], "-rpath="));
    APPEND(&folders, folders.count ? NULL : environment("LD_RUN_PATH"), environment("LD_LIBRARY_PATH"));
    return folders.count ? strings_concat(argv, STRINGS("-rpath-link", strings_join(folders, ":"))) : argv;
}

static bool has_twins_of_plugins(void)
{
    EACH_STRING (plugin, paths_matching("/usr/lib/bfd-plugins", "*.so"))
        if (path_exists(plugin) && !path_exists(format(TWIN_PLUGINS "%s", real_path(plugin))))
            return false;
    return true;
}

bool adapt_for_twin(const struct program *program, struct strings *argv)
{
    if (program->role == AS_ARCHIVER)
        return has_twins_of_plugins();
    if (program->role == AS_DRIVER)
        return suits_cross_driver(all_arguments(*argv));
    if (program->role == AS_COMPILER)
        *argv = with_native_headers(program, *argv, all_arguments(*argv));
    if (program->role == AS_LINKER && (environment("LD_LIBRARY_PATH") || environment("LD_RUN_PATH")))
        *argv = with_library_path(*argv, all_arguments(*argv));
    return true;
}
