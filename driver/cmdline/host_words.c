#include "cmdline/host_words.h"

#include "cmdline/inputs.h"
#include "cmdline/intent.h"

struct item *host_words_add_item(struct host_words *reader, enum option_id id, const char *value)
{
    struct item *item = invocation_add(reader->invocation, id, value);
    item->origin = reader->origin;
    return item;
}

/* Returns the first word of the flag. Its two arguments cannot be passed on separately any more. */
static const char *complete(struct host_words *reader, struct half_flag *half)
{
    const char *word = half->word;
    if (half->origin != reader->origin)
        half->origin->is_stale = reader->origin->is_stale = true;
    half->word = NULL;
    return word;
}

static void add_linker_flag(struct host_words *reader, const char *word, const char *argument)
{
    const char *glued = word[0] && word[1] && word[2] ? word + 2 : NULL;
    if (argument && is_one_of(word, "-L --library-path"))
        host_words_add_item(reader, OPT_LIBRARY_PATH, argument);
    else if (argument && is_one_of(word, "-l --library"))
        host_words_add_item(reader, OPT_LIBRARY, argument);
    else if (glued && is_one_of(word, "-L* -l*"))
        host_words_add_item(reader, word[1] == 'L' ? OPT_LIBRARY_PATH : OPT_LIBRARY, glued);
    else if (is_one_of(word, "--library-path=* --library=*"))
        add_linker_flag(reader, slice(word, strcspn(word, "=")), after_marker(word, "="));
    else if (*word != '-' && *word != '@' && is_link_file_name(word))
        host_words_add_item(reader, OPT_INPUT, word)->role = ROLE_LINK;
    else
        host_words_add_item(reader, OPT_LINKER_FLAG, word)->argument = argument;
}

/* The flags in a response file count like any others. If none is edited, the tool reads the file itself. */
static bool add_response_file(struct host_words *reader, const char *word,
                              void (*add)(struct host_words *, const char *))
{
    if (*word != '@' || !is_file(word + 1))
        return false;
    struct strings words = options_file_read(word + 1, FROM_RESPONSE_FILE, reader->depth++, &reader->budget);
    EACH_STRING (each, words)
        add(reader, each);
    reader->depth--;
    return true;
}

void host_words_add_linker_word(struct host_words *reader, const char *word)
{
    if (reader->linker.word)
        add_linker_flag(reader, complete(reader, &reader->linker), word);
    else if (linker_flag_takes_value(word))
        reader->linker = (struct half_flag){word, reader->origin};
    else if (!add_response_file(reader, word, host_words_add_linker_word))
        add_linker_flag(reader, word, NULL);
}

void host_words_add_compiler_word(struct host_words *reader, const char *word)
{
    if (reader->compiler.word) {
        const char *flag = complete(reader, &reader->compiler);
        if (equal(flag, "-Xlinker"))
            host_words_add_linker_word(reader, word);
        else if (is_one_of(flag, "-L -l -R -rpath"))
            add_linker_flag(reader, flag, word);
        else
            host_words_add_item(reader, OPT_HOST_FLAG, flag)->argument = word;
    } else if (starts_with(word, "-Wl,")) {
        for (const char *rest = word; (rest = after_marker(rest, ","));)
            if ((*rest && *rest != ',') || reader->linker.word)
                host_words_add_linker_word(reader, slice(rest, strcspn(rest, ",")));
    } else if (gcc_flag_traits(word) & GCC_TWO_WORDS) {
        reader->compiler = (struct half_flag){word, reader->origin};
    } else if (is_one_of(word, "-L* -l* -R/*")) {
        add_linker_flag(reader, word, NULL);
    } else if (!add_response_file(reader, word, host_words_add_compiler_word)) {
        host_words_add_item(reader, OPT_HOST_FLAG, word);
    }
}

void host_words_finish(struct host_words *reader)
{
    if (reader->compiler.word)
        fail("the host flag %s needs a value after it", reader->compiler.word);
    if (reader->linker.word)
        fail("the linker flag %s needs a value after it", reader->linker.word);
}

void host_words_prepend(struct invocation *invocation, struct strings words)
{
    struct host_words flags = {.invocation = invocation_new(),
                               .origin = BOXED(struct origin, .is_stale = true)};
    EACH_STRING (word, words)
        host_words_add_compiler_word(&flags, word);
    host_words_finish(&flags);
    DL_CONCAT(flags.invocation->items, invocation->items);
    invocation->items = flags.invocation->items;
    intent_settle(invocation);
}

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
