#include "cmdline/parse.h"

#include "cmdline/host_words.h"
#include "cmdline/intent.h"

/* The flags whose meaning a pass needs. Every other is a host flag. */
static const struct known_flag {
    enum option_id id;
    bool has_value;
    const char *name;
    const char *long_name;
} known_flags[] = {
    {OPT_COMPILE, false, "-c", "--compile"},
    {OPT_PREPROCESS, false, "-E", "--preprocess"},
    {OPT_M, false, "-M", "--dependencies"},
    {OPT_MM, false, "-MM", "--user-dependencies"},
    {OPT_MD, false, "-MD", "--write-dependencies"},
    {OPT_MMD, false, "-MMD", "--write-user-dependencies"},
    {OPT_SHARED, false, "-shared", "--shared"},
    {OPT_RELOCATABLE_LINK, false, "-r", NULL},
    {OPT_VERBOSE, false, "-v", "--verbose"},
    {OPT_OUTPUT, true, "-o", "--output"},
    {OPT_MF, true, "-MF", NULL},
    {OPT_MT, true, "-MT", NULL},
    {OPT_DEFINE, true, "-D", "--define-macro"},
    {OPT_INCLUDE_PATH, true, "-I", "--include-directory"},
    {OPT_SYSTEM_INCLUDE, true, "-isystem", NULL},
    {OPT_PRE_INCLUDE, true, "-include", "--include"},
    {OPT_LIBRARY_PATH, true, "-L", "--library-directory"},
    {OPT_LIBRARY, true, "-l", NULL},
    {OPT_LANGUAGE, true, "-x", "--language"},
};

struct parser {
    struct host_words out;
    struct strings words; /* those yet to be read */
    const char *language; /* of the -x in force */
    bool is_cxx;
};

static void expand(struct strings *result, struct strings words, int depth, struct file_budget *budget)
{
    EACH_STRING (word, words)
        if (*word == '@' && is_file(word + 1))
            expand(result, options_file_read(word + 1, FROM_RESPONSE_FILE, depth, budget), depth + 1, budget);
        else
            strings_add(result, word);
}

struct strings gcc_words_expanded(struct strings words)
{
    struct strings result = {0};
    expand(&result, words, 0, NEW(struct file_budget));
    return result;
}

static const char *take(struct parser *parser)
{
    struct strings *taken = &parser->out.origin->words;
    if (!parser->words.count)
        fail("%s needs a value after it", taken->at[0]);
    strings_add(taken, parser->words.at[0]);
    parser->words = strings_after(parser->words, 1);
    return strings_last(*taken);
}

static const char *glued_value(const struct known_flag *flag, const char *word)
{
    const char *rest = flag->long_name ? after_prefix(word, flag->long_name) : NULL;
    if (rest)
        return *rest == '=' ? rest + 1 : NULL;
    /* -I-, -isystem-after and -include-pch are flags of their own. */
    rest = after_prefix(word, flag->name);
    return rest && (*rest != '-' || !is_one_of(flag->name, "-I -isystem -include")) ? rest : NULL;
}

static bool try_known_flag(struct parser *parser, const char *word)
{
    for (const struct known_flag *flag = known_flags; flag < known_flags + COUNT(known_flags); flag++) {
        bool is_named = equal(word, flag->name) || equal(word, flag->long_name);
        const char *value = !flag->has_value ? NULL : is_named ? take(parser) : glued_value(flag, word);
        if (!is_named && !value)
            continue;
        parser->out.origin->id = flag->id;
        host_words_add_item(&parser->out, flag->id, value);
        if (flag->id == OPT_LANGUAGE)
            parser->language = equal(value, "none") ? NULL : value;
        return true;
    }
    return false;
}

static void add_flag(struct parser *parser, const char *word)
{
    if (try_known_flag(parser, word))
        return;
    parser->out.origin->id = OPT_HOST_FLAG;
    host_words_add_compiler_word(&parser->out, word);
    if (parser->out.compiler.word)
        host_words_add_compiler_word(&parser->out, take(parser));
}

/* Null for a file that goes to the linker. */
static const char *language_of(const struct parser *parser, const char *path)
{
    static const struct {
        const char *suffixes, *language, *language_for_cxx;
    } rows[] = {
        {".c", "c", "c++"},
        {".i", "cpp-output", "c++-cpp-output"},
        {".h", "c-header", "c++-header"},
        {".cc .cp .cxx .cpp .CPP .c++ .C .mm .M", "c++", "c++"},
        {".ii", "c++-cpp-output", "c++-cpp-output"},
        {".hh .H .hp .hxx .hpp .HPP .h++ .tcc", "c++-header", "c++-header"},
        {".s", "assembler", "assembler"},
        {".S .sx", "assembler-with-cpp", "assembler-with-cpp"},
        {".m", "objective-c", "objective-c"},
        {".f .for .ftn .fpp .f90 .f95 .f03 .f08 .F .FOR .FTN .FPP .F90 .F95 .F03 .F08", "f95", "f95"},
        {".cu", "cuda", "cuda"}, /* for clang */
    };
    for (size_t i = 0; i < COUNT(rows) && !parser->language; i++)
        if (is_one_of(suffix_of(path), rows[i].suffixes))
            return parser->is_cxx ? rows[i].language_for_cxx : rows[i].language;
    return parser->language || !equal(path, "-") ? parser->language : "c";
}

static void add_input(struct parser *parser, const char *path)
{
    struct item *input = host_words_add_item(&parser->out, OPT_INPUT, path);
    input->language = language_of(parser, path);
    if (!input->language)
        input->role = ROLE_LINK;
    else
        input->role = strstr(input->language, "c++") || equal(input->language, "cuda") ? ROLE_CXX : ROLE_C;
}

/* Headers are compiled and not linked, even without -c. */
static bool has_only_headers(const struct invocation *invocation)
{
    bool has_header = false;
    EACH_ITEM (item, invocation) {
        bool is_header = item->language && ends_with(item->language, "-header");
        if (!is_header && item_is(item, OPT_INPUT, OPT_COMPILE, OPT_PREPROCESS, OPT_M, OPT_MM))
            return false;
        has_header |= is_header;
    }
    return has_header;
}

struct invocation *gcc_parse(struct strings words, bool is_cxx)
{
    struct parser parser = {.out.invocation = invocation_new(), .words = words, .is_cxx = is_cxx};
    while (parser.words.count) {
        parser.out.origin = BOXED(struct origin, .id = OPT_INPUT);
        const char *word = take(&parser);
        if (word[0] == '-' && word[1])
            add_flag(&parser, word);
        else if (parser.out.linker.word) /* -Wl,-rpath /dir */
            host_words_add_linker_word(&parser.out, word);
        else
            add_input(&parser, word);
    }
    host_words_finish(&parser.out);
    if (has_only_headers(parser.out.invocation))
        invocation_add(parser.out.invocation, OPT_COMPILE, NULL);
    intent_settle(parser.out.invocation);
    return parser.out.invocation;
}

struct invocation *ld_parse(struct strings words)
{
    struct strings for_gcc = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.at[i];
        if (is_one_of(word, "-o --output") && i + 1 < words.count)
            APPEND(&for_gcc, "-o", words.at[++i]);
        else if (is_one_of(word, "--output=* -shared --shared -r --sysroot=*"))
            strings_add(&for_gcc, word);
        else if (is_one_of(word, "--relocatable -i -Bshareable"))
            strings_add(&for_gcc, equal(word, "-Bshareable") ? "-shared" : "-r");
        else
            APPEND(&for_gcc, "-Xlinker", word);
    }
    return gcc_parse(for_gcc, false);
}
