#include "cmdline/trial.h"

enum asker { NOBODY, CMAKE, AUTOCONF, OTHER };

static enum asker asker_of(const struct invocation *invocation)
{
    /* Every configure script of autoconf exports this, whether or not it has read our config.site. */
    if (environment("as_nl"))
        return AUTOCONF;
    if (environment(CMAKE_TRIAL_VARIABLE))
        return CMAKE;
    /* A Makefile, cc-rs and Meson run no file of ours that could set a variable, so only these names tell. */
    EACH_ITEM (item, invocation)
        if (item_is(item, OPT_INPUT, OPT_OUTPUT) &&
            (equal(item->value, "/dev/null") || starts_with(base_name(item->value), "flag_check.") ||
             strstr(item->value, "meson-private/tmp")))
            return OTHER;
    return NOBODY;
}

bool is_trial(const struct invocation *invocation)
{
    return asker_of(invocation) != NOBODY;
}

static struct strings lines_of(const char *path)
{
    return strings_split(is_file(path) ? read_text(path, MEBIBYTE) : NULL, "\n");
}

/* A trial of a header, a function or a size has more than an empty main(). */
static bool is_empty_program(const char *source)
{
    size_t parentheses = 0;
    EACH_STRING (line, lines_of(source)) {
        if (strstr(line, "include"))
            return false;
        if (!starts_with(line, "#define"))
            for (const char *c = line; *c; c++)
                parentheses += *c == '(';
    }
    return parentheses <= 1;
}

/* Those that every command of the project gets, and so its trials too. */
static struct strings standing_flags(enum asker asker)
{
    struct strings texts = asker == AUTOCONF ? STRINGS(environment(GIVEN_FLAGS_VARIABLE))
                                             : STRINGS(environment("CFLAGS"), environment("CXXFLAGS"));
    /* CMake builds a trial in a project of its own, which it has written for that. */
    if (asker == CMAKE)
        EACH_STRING (line, lines_of("CMakeLists.txt"))
            strings_add(&texts, is_one_of(line, "set(CMAKE_C_FLAGS* set(CMAKE_CXX_FLAGS*") ? line : NULL);
    return strings_split(strings_join(texts, " "), BLANKS "\"[])");
}

/* It comes after the project's own, as in -msse2 -Wall -mavx2 -Werror. CMake adds others behind it. */
const char *flag_on_trial(const struct invocation *invocation)
{
    enum asker asker = asker_of(invocation);
    if (asker == NOBODY)
        return NULL;
    struct strings standing = standing_flags(asker);
    const char *last = NULL;
    EACH_ITEM (item, invocation) {
        if (item_is_input(item, ROLE_SOURCE) && !is_empty_program(item->value))
            return NULL;
        if ((asker == CMAKE ? item->traits & GCC_FOR_CPU : item_is_flag(item, "-m* -f* -W* -std=*")) &&
            !strings_contain(standing, item->value) &&
            !item_is_flag(item, "-Werror* -fsyntax-only -fpermissive"))
            last = item->value;
    }
    return last && gcc_flag_traits(last) & GCC_FOR_CPU ? last : NULL;
}
