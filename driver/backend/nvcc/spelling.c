#include "backend/nvcc/lowering.h"
#include "cmdline/quoting.h"

static _Noreturn void fail_shell(const char *what, const char *text)
{
    fail("nvcc would let its shell act on the %s '%s', and no quoting prevents that"
         "\n  fix: use a name or value without $, backticks, quotes or shell operators",
         what, text);
}

/* nvcc puts these on its command lines itself. */
static void check_implied_words(const char *nvcc, const struct invocation *invocation)
{
    EACH_STRING (place, STRINGS(nvcc, environment("TMPDIR")))
        if (!quoting_encode(SYNTAX_WORD, place))
            fail_shell("path", place);
    /* It quotes the directory of a program, but not its name. */
    const char *archiver = invocation_value(invocation, OPT_ARBIN);
    if (archiver && !is_plain_word(base_name(archiver)))
        fail_shell("program name", archiver);
    EACH_ITEM (item, invocation) {
        bool is_named = item_is(item, OPT_INPUT, OPT_OUTPUT, OPT_ODIR, OPT_KEEP_DIR);
        if (!is_named || (item->role == ROLE_LINK && item_is_verbatim(item) && item->origin->id != OPT_INPUT))
            continue;
        const char *path = item->role == ROLE_CUDA ? real_path(item->value) : item->value;
        if (!quoting_encode(SYNTAX_WORD, item->value) || !quoting_encode(SYNTAX_WORD, path))
            fail_shell("file name", quoting_encode(SYNTAX_WORD, path) ? item->value : path);
    }
}

/* Compiler caches would read -objtemp or -opt-info as -o with a glued value, and put the object there. */
static const char *name_of(const struct nvcc_option *option)
{
    return option->id != OPT_OUTPUT && starts_with(option->short_name, "-o") ? option->long_name
                                                                             : option->short_name;
}

static void append_word(struct strings *argv, const struct nvcc_option *option, const char *value)
{
    const char *name = name_of(option);
    /* Compiler caches know these as two words, and the rest as one. */
    if (is_one_of(name, "-o -x -ccbin -MF -MT -include -isystem -Xcompiler -Xlinker -gencode") ||
        strchr("=", *value))
        APPEND(argv, name, value);
    else
        strings_add(
            argv,
            format("%s%s%s", name,
                   option_glued(name) == option && !option_named(format("%s%s", name, value)) ? "" : "=",
                   value));
}

static void append_encoded(struct strings *argv, const struct item *item, const char *text)
{
    const struct nvcc_option *option = item->option;
    const char *value = quoting_encode(item->is_path ? SYNTAX_LINKER_WORDS : option->syntax, text);
    if (!value)
        fail_shell(format("value of %s", option->short_name), text);
    append_word(argv, option, value);
}

static void append_item(struct strings *argv, const struct item *item)
{
    if (!item->option) {
        strings_add(argv, item->value);
        return;
    }
    if (!item->value)
        strings_add(argv, name_of(item->option));
    else
        append_encoded(argv, item, item->value);
    if (item->argument)
        append_encoded(argv, item, item->argument);
}

/* ccache 4.7 takes the value of -Xcompiler for a flag of its own, and moves it. */
static struct strings with_host_flags_glued(struct strings words)
{
    struct strings glued = {0};
    for (size_t i = 0; i < words.count; i++) {
        bool is_pair =
            equal(words.at[i], "-Xcompiler") && i + 1 < words.count && !strchr("=", *words.at[i + 1]);
        strings_add(&glued, is_pair ? format("-Xcompiler=%s", words.at[++i]) : words.at[i]);
    }
    return glued;
}

struct strings spell_for_nvcc(const char *nvcc, const struct invocation *invocation, bool is_for_ccache)
{
    check_implied_words(nvcc, invocation);

    struct strings argv = STRINGS(nvcc);
    const struct origin *last = NULL;
    const char *language = NULL;
    EACH_ITEM (item, invocation) {
        language = item->id == OPT_INPUT && item->language ? item->language : language;
        bool is_single = item->option && item->option->syntax <= SYNTAX_TOOL_WORDS;
        if (item_is_verbatim(item) && is_single && item->value &&
            !quoting_encode(item->option->syntax, item->value))
            fail_shell(format("value of %s", item->option->short_name), item->value);
        if (!item_is_verbatim(item))
            append_item(&argv, item);
        else if (item->origin != last)
            strings_extend(&argv, item->origin->words);
        last = item->origin;
    }
    if (language && !invocation_has(invocation, OPT_LANGUAGE))
        APPEND(&argv, "-x", language);
    return is_for_ccache ? with_host_flags_glued(argv) : argv;
}
