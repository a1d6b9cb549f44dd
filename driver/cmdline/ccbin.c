#include "cmdline/ccbin.h"

#include "base/paths.h"
#include "cmdline/host_words.h"

#define LAUNCHERS "ccache sccache distcc icecc"

/* The last word that is named like a compiler, else the last one before the flags. */
static size_t compiler_index(struct strings words)
{
    for (size_t i = words.count; i-- > 0;) {
        const char *name = base_name(words.at[i]);
        bool is_named_so = strstr(name, "++") || strstr(name, "gcc") || strstr(name, "clang") ||
                           ends_with(name, "cc") || ends_with(name, "cxx") || strstr(name, "nvcc");
        if (is_named_so && *words.at[i] != '-' && find_program(words.at[i]))
            return i;
    }
    size_t index = 0;
    while (index + 1 < words.count && *words.at[index + 1] != '-')
        index++;
    return index;
}

void ccbin_split(struct invocation *invocation)
{
    struct item *ccbin = invocation_find(invocation, OPT_CCBIN);
    if (!ccbin)
        return;
    EACH_ITEM (item, invocation)
        if (item->id == OPT_CCBIN && item != ccbin)
            invocation_remove(invocation, item);
    const char *given = ccbin->value;
    /* nvcc takes a path with blanks as it is, and only the file system tells that from a command. */
    struct strings words =
        path_exists(given) ? STRINGS(given) : options_text_split(given, FROM_RESPONSE_FILE, "-ccbin");
    size_t index = compiler_index(words);
    const char *program = words.count ? find_program(words.at[index]) : NULL;
    /* With CC set to us or to "ccache gcc", a build can end up naming no compiler here at all. */
    if (!words.count || is_one_of(base_name(words.at[index]), LAUNCHERS) ||
        (program && same_file(program, own_path()))) {
        invocation_note(invocation, "-ccbin '%s' names no host compiler, and is left out", given);
        invocation_remove(invocation, ccbin);
        return;
    }
    if (equal(words.at[index], given))
        return;
    invocation_note(invocation, "-ccbin '%s' is taken apart, as nvcc takes it for one file name", given);
    item_become(ccbin, OPT_CCBIN, words.at[index]);
    host_words_prepend(invocation, strings_after(words, index + 1));
    invocation->ccbin_launcher = strings_of(words.at, index);
}
