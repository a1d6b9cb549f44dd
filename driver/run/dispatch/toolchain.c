/* The twins of gcc and binutils are cross tools. This makes up for what those do otherwise than native ones.
 */
#include "run/dispatch/dispatch.h"

#include <sys/mman.h>

struct strings all_arguments(struct strings argv)
{
    struct strings words = {0};
    EACH_STRING (word, strings_after(argv, 1)) {
        const char *text = *word == '@' ? read_text(word + 1, 64 * MEBIBYTE) : NULL;
        strings_extend(&words, text ? strings_split(text, BLANKS "\"'") : STRINGS(word));
    }
    return words;
}

/* A start file or a specs file there would be taken too. */
static bool has_only_libraries(const char *folder)
{
    return made_of(folder, ALPHANUMERIC "/._+-=,@:") && !paths_matching(folder, "*crt*.o").count &&
           !paths_matching(folder, "*spec*").count;
}

/* A cross compiler ignores LIBRARY_PATH. A spec puts its folders around the compiler's own.
   -L cannot come behind those, and -Wl would make a link of a command that is none. */
static bool add_library_path(const struct program *program, struct strings *argv)
{
    const char *path = environment("LIBRARY_PATH");
    bool links = true;
    EACH_STRING (word, all_arguments(*argv))
        links &= !is_one_of(word, "-c -S -E -M -MM -fsyntax-only");
    if (!links || !path)
        return true;
    struct strings before = {0};
    struct strings behind = {0};
    /* An empty entry is the working directory. */
    EACH_STRING (folder, strings_split(replace_all(format(":%s:", path), "::", ":.:"), ":")) {
        EACH_STRING (inner, paths_under(folder, program->words))
            strings_add(&before, is_directory(inner) ? inner : NULL);
        strings_add(&behind, is_directory(folder) ? folder : NULL);
    }
    EACH_STRING (folder, strings_concat(before, behind))
        if (!program->words.count || !has_only_libraries(folder))
            return false;
    int specs = memfd_create("specs", 0);
    *argv = strings_concat(*argv, STRINGS(format("-specs=/proc/self/fd/%d", specs)));
    return dprintf(specs, "%%rename link_libgcc own_folders\n\n*link_libgcc:\n%s %%(own_folders) %s\n",
                   strings_join(strings_wrapped("-L", before, ""), " "),
                   strings_join(strings_wrapped("-L", behind, ""), " ")) > 0;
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
        return add_library_path(program, argv);
    if (program->role == AS_COMPILER)
        *argv = with_native_headers(program, *argv, all_arguments(*argv));
    if (program->role == AS_LINKER && (environment("LD_LIBRARY_PATH") || environment("LD_RUN_PATH")))
        *argv = with_library_path(*argv, all_arguments(*argv));
    return true;
}
