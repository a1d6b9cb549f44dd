#include "cmdline/parse.h"

#include "base/suggestions.h"
#include "cmdline/host_words.h"
#include "cmdline/inputs.h"
#include "cmdline/intent.h"
#include "cmdline/quoting.h"

struct parser {
    struct host_words out;
    struct strings words;
    size_t next;
    struct table *listed;
    struct strings names; /* of every option in our table */
    bool forwards_to_compiler;
    bool forwards_to_linker;
    bool asks_nvcc; /* --version and --help forgive unknown options */
};

static const char *peek(const struct parser *parser)
{
    return parser->next < parser->words.count ? parser->words.at[parser->next] : NULL;
}

static const char *take(struct parser *parser)
{
    struct strings *taken = &parser->out.origin->words;
    if (!peek(parser))
        fail("%s needs a value after it", taken->at[0]);
    strings_add(taken, peek(parser));
    return parser->words.at[parser->next++];
}

/* nvcc cannot be given this argument as it was written. */
static void respell(struct parser *parser, const char *reason)
{
    struct origin *origin = parser->out.origin;
    origin->is_stale = true;
    invocation_note(parser->out.invocation, "%s: %s", strings_join(origin->words, " "), reason);
}

static void add_values(struct parser *parser, const struct nvcc_option *option, const char *value)
{
    struct decoded decoded = quoting_decode(option->syntax, value);
    EACH_STRING (text, decoded.values) {
        if (option->syntax == SYNTAX_HOST_WORDS)
            host_words_add_compiler_word(&parser->out, text);
        else if (option->syntax == SYNTAX_LINKER_WORDS)
            host_words_add_linker_word(&parser->out, text);
        else
            host_words_add_item(&parser->out, option->id, text)->option = option;
        decoded.is_damaged |= option->id == OPT_LIBRARY && !is_plain_word(text);
    }
    if (option->id == OPT_LIBRARY && *value == 'i' && edit_distance(value, "ineinfo") == 1)
        warn("-l%s names a library; did you mean '-lineinfo'?", value);
    if (decoded.is_damaged)
        respell(parser, "quoted again, so that nvcc and its shell pass the text on whole");
}

static void add_nvcc_option(struct parser *parser, const struct nvcc_option *option, const char *value)
{
    parser->out.origin->id = option->id;
    if (option->syntax == SYNTAX_FLAG && value)
        fail("%s takes no value, but has '%s'", option->short_name, value);
    bool wants_value = option->syntax == SYNTAX_OPTIONAL ? peek(parser) && *peek(parser) != '-'
                                                         : option->syntax != SYNTAX_FLAG;
    if (!value && wants_value)
        value = take(parser);
    if (option->id == OPT_STD && value && !strchr(value, '+')) {
        host_words_add_compiler_word(&parser->out, format("-std=%s", value));
        respell(parser, "a dialect of C, which only the host compiler takes");
    } else if (option->id == OPT_STDLIB && value) {
        host_words_add_compiler_word(&parser->out, format("-stdlib=%s", value));
        respell(parser, "given to the host compiler, as nvcc ignores it with most of them");
    } else if (value)
        add_values(parser, option, value);
    else
        host_words_add_item(&parser->out, option->id, NULL)->option = option;
}

/* A kind that a later release adds comes with an option that turns its warning on. */
static bool are_nvcc_warnings(const struct parser *parser, const char *list)
{
    struct strings kinds = strings_split(list, ",");
    EACH_STRING (kind, kinds)
        if (!is_one_of(kind, "all-warnings cross-execution-space-call reorder deprecated-declarations "
                             "default-stream-launch missing-launch-bounds ext-lambda-captures-this "
                             "conversion") &&
            !table_has(parser->listed, format("--W%s", kind)))
            return false;
    return kinds.count > 0;
}

/* One of gcc's flags, whose name only a later nvcc than this one takes for its own. */
static bool is_still_gccs(const struct parser *parser, const struct nvcc_option *option)
{
    enum option_id id = option->id;
    return (id == OPT_RANDOM_SEED || id == OPT_STDLIB || id == OPT_WCONVERSION || id == OPT_MAX_ERRORS) &&
           !table_has(parser->listed, option->long_name);
}

/* Some of gcc's flags start like one of nvcc's. `value` is what nvcc would take as the option's value. */
static bool is_gcc_namesake(const struct parser *parser, const struct nvcc_option *option, const char *word,
                            const char *value)
{
    if (is_still_gccs(parser, option))
        return word[1] != '-' && (option->syntax == SYNTAX_FLAG || strchr(word, '='));
    switch (option->id) {
    case OPT_WERROR:
        return equal(word, "-Werror=conversion") ? is_still_gccs(parser, &nvcc_options[OPT_WCONVERSION])
                                                 : word[1] != '-' && !are_nvcc_warnings(parser, value);
    case OPT_OPTIMIZE:
        return word[1] != '-' && word[2] != '=' && !(value && made_of(value, DIGITS "x"));
    case OPT_THREADS:
        return word[1] != '-' && word[2] && word[2] != '=' && !isdigit((unsigned char)word[2]);
    case OPT_HELP:
    case OPT_SAVE_TEMPS:
        return strchr(word, '=') != NULL;
    case OPT_MAX_ERRORS:
        return equal(word, "-fmax-errors=0");
    default:
        return false;
    }
}

static bool try_nvcc_option(struct parser *parser, const char *word)
{
    const char *name = strchr(word, '=') ? slice(word, strcspn(word, "=")) : word;
    const char *value = after_marker(word, "=");
    const struct nvcc_option *option = option_named(name);
    if (!option)
        option = table_get(parser->listed, name);
    if (!option && (option = option_glued(word)))
        value = word + 2;
    if (!option || is_gcc_namesake(parser, option, word, value ? value : peek(parser)))
        return false;
    add_nvcc_option(parser, option, value);
    return true;
}

static const char *without_dashes(const char *name)
{
    return name + (name[1] == '-' ? 2 : 1);
}

static bool is_near_miss(const char *word, const char *known)
{
    const char *name = without_dashes(known);
    size_t length = strlen(name);
    size_t tolerance = length >= 10 ? 2 : 1;
    size_t given = strcspn(word, "=");
    /* Short names are near too many of gcc's flags, unless the value or the letter gives them away. */
    bool is_distinct =
        length >= 5 || (length >= 3 && (*word == 'f' || is_one_of(word + given, "=true =false")));
    if (*word != *name || !is_distinct || given > length + tolerance || length > given + tolerance)
        return false;
    size_t distance = edit_distance(slice(word, given), name);
    return distance && distance <= tolerance;
}

/* Families such as -f and -m are open, so a slip in -fmad or -maxrregcount would vanish into them. */
static void refuse_near_miss(const struct parser *parser, const char *word)
{
    const char *bare = without_dashes(word);
    EACH_STRING (known, parser->names)
        if (*without_dashes(known) == *bare && is_near_miss(bare, known))
            fail("unknown option '%s'; did you mean '%s'?", word, known);
}

/* gcc lets these take a glued value, and nvcc does not. */
static bool try_glued_for_gcc(struct parser *parser, const char *word)
{
    static const enum option_id glued[] = {OPT_SYSTEM_INCLUDE, OPT_PRE_INCLUDE, OPT_MF, OPT_MT,
                                           OPT_OUTPUT,         OPT_LANGUAGE};
    for (size_t i = 0; i < COUNT(glued); i++) {
        const char *value = after_prefix(word, nvcc_options[glued[i]].short_name);
        if (!value || *value == '-')
            continue;
        if (starts_with(word, "-openmp"))
            fail("unknown option '%s'; did you mean '-fopenmp'?", word);
        if (option_named(format("-%s", word)))
            fail("unknown option '%s'; did you mean '-%s'?", word, word);
        if (glued[i] == OPT_OUTPUT)
            refuse_near_miss(parser, word);
        host_words_add_item(&parser->out, glued[i], value);
        respell(parser, "split in two, as nvcc takes no glued value here");
        return true;
    }
    return false;
}

/* nvcc puts its own -O and -g after the host flags, where they would override a later -Os or -g0. */
static void drop_overridden(struct invocation *invocation)
{
    if (!invocation->items)
        return;
    bool has_level = false;
    bool has_no_debug = false;
    for (struct item *item = invocation->items->prev, *before; item; item = before) {
        before = item == invocation->items ? NULL : item->prev;
        if ((item->id == OPT_OPTIMIZE && has_level) || (item->id == OPT_DEBUG && has_no_debug))
            invocation_remove(invocation, item);
        bool is_bare = item->origin->words.count == 1 && equal(item->origin->words.at[0], item->value);
        has_level |= is_bare && item_is_flag(item, "-O*");
        has_no_debug |= is_bare && item_is_flag(item, "-g0");
    }
}

static void add_host_flag(struct parser *parser, const char *word, unsigned traits)
{
    struct origin *origin = parser->out.origin;
    bool is_for_linker = parser->forwards_to_linker && !parser->forwards_to_compiler &&
                         (!traits || is_one_of(word, "-Bstatic -Bdynamic -Bsymbolic* -s -z*"));
    origin->id = is_for_linker ? OPT_LINKER_FLAG : OPT_HOST_FLAG;
    void (*add)(struct host_words *, const char *) =
        is_for_linker ? host_words_add_linker_word : host_words_add_compiler_word;
    add(&parser->out, word);
    if (traits & GCC_TWO_WORDS)
        add(&parser->out, take(parser));

    const struct nvcc_option *namesake = option_named(slice(word, strcspn(word, "=")));
    bool is_misread = option_glued(word) || (namesake && !is_still_gccs(parser, namesake));
    bool is_forwarded = is_for_linker || (parser->forwards_to_compiler && !parser->forwards_to_linker);
    if (!is_forwarded || is_misread || origin->words.count > 1 || !is_plain_word(word))
        respell(parser, "a flag of the host toolchain, passed on to it whole");
}

static void parse_option(struct parser *parser, const char *word)
{
    if (try_nvcc_option(parser, word))
        return;
    unsigned traits = gcc_flag_traits(word);
    if (!traits && try_glued_for_gcc(parser, word))
        return;
    bool forwards = parser->forwards_to_compiler || parser->forwards_to_linker;
    if (parser->asks_nvcc && !traits)
        return;
    if (traits & GCC_OPEN_ENDED && !forwards && !parser->asks_nvcc)
        refuse_near_miss(parser, word);
    if (!traits && !forwards) {
        const char *hint = starts_with(word, "-cross-")
                               ? "; ours start with two dashes"
                               : suggestion(slice(word, strcspn(word, "=")), parser->names);
        fail("unknown option '%s'%s", word,
             *hint ? hint : "\n  fix: if it is for the host compiler, put -Xcompiler before it");
    }
    add_host_flag(parser, word, traits);
}

/* As in -Wl,-rpath /dir. Few flags take an object, so the others wait for the next linker word. */
static bool is_linker_value(const struct parser *parser, const char *word)
{
    const char *flag = parser->out.linker.word;
    return flag && (!ends_with(word, ".o") || is_one_of(linker_flag_name(flag), "o R just-symbols"));
}

struct invocation *parse_words(struct strings words, struct table *listed)
{
    struct parser parser = {
        .out.invocation = invocation_new(), .words = words, .listed = listed, .names = option_names()};
    bool is_value = false;
    EACH_STRING (word, words) {
        const struct nvcc_option *option = is_value ? NULL : option_named(word);
        is_value = option_takes_next_word(option);
        enum option_id id = option ? option->id : OPT_INPUT;
        parser.forwards_to_compiler |= id == OPT_FORWARD_TO_COMPILER || id == OPT_FORWARD_TO_BOTH;
        parser.forwards_to_linker |= id == OPT_FORWARD_TO_LINKER || id == OPT_FORWARD_TO_BOTH;
        parser.asks_nvcc |= id == OPT_VERSION || id == OPT_HELP;
    }
    while (peek(&parser)) {
        parser.out.origin = BOXED(struct origin, .id = OPT_INPUT);
        const char *word = take(&parser);
        if (word[0] == '-' && word[1])
            parse_option(&parser, word);
        else if (is_linker_value(&parser, word))
            host_words_add_linker_word(&parser.out, word);
        else
            host_words_add_item(&parser.out, OPT_INPUT, word);
    }
    host_words_finish(&parser.out);
    drop_overridden(parser.out.invocation);
    ccbin_split(parser.out.invocation);
    intent_settle(parser.out.invocation);
    inputs_classify(parser.out.invocation);
    invocation_pack(parser.out.invocation);
    return parser.out.invocation;
}
