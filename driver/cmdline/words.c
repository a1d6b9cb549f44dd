#include "cmdline/words.h"

#include "cmdline/gcc_flags.h"
#include "cmdline/options_file.h"
#include "cmdline/quoting.h"

struct reader {
    struct command_line line;
    struct file_budget budget;
    int depth;
    const char *awaiting; /* the option whose value the next word is */
    const char *variable; /* the variable being read, if any */
};

static void read_word(struct reader *reader, const char *word);

static void read_words(struct reader *reader, struct strings words)
{
    EACH_STRING (word, words)
        read_word(reader, word);
}

/* In an options file, unlike in an argument, nvcc takes the double quotes out of a macro. */
static const char *without_bare_quotes(const char *word)
{
    UT_string *rest = buffer_new();
    for (const char *c = word; *c; c++) {
        if (c[0] == '\\' && c[1])
            buffer_add_char(rest, *c++);
        else if (*c == '"')
            continue;
        buffer_add_char(rest, *c);
    }
    return utstring_body(rest);
}

static void read_file_of_words(struct reader *reader, const char *path, enum word_source source)
{
    EACH_STRING (word, options_file_read(path, source, reader->depth++, &reader->budget)) {
        bool is_macro = is_one_of(reader->awaiting ? reader->awaiting : word, "-D* --define-macro*");
        read_word(reader, is_macro && source == FROM_OPTIONS_FILE && strchr(word, '"')
                              ? without_bare_quotes(word)
                              : word);
    }
    reader->depth--;
}

static void read_options_files(struct reader *reader, const char *list)
{
    EACH_STRING (path, quoting_decode(SYNTAX_PATHS, list).values)
        read_file_of_words(reader, path, FROM_OPTIONS_FILE);
}

static void read_setting(struct reader *reader, const char *word)
{
    if (reader->variable)
        fail("%s holds %s"
             "\n  note: a compiler cache cannot see that variable, and would mix up targets"
             "\n  fix: put our options on the command line, or use --cross-toolkit",
             reader->variable, word);
    settings_apply(&reader->line.settings, word);
}

/* Blanks at the end can be part of a macro or of a directory's name; elsewhere they are stray. A file that
   has them in its name works under nvcc, so it must be looked for. */
static const char *without_stray_blanks(const char *word)
{
    const char *bare = trimmed(word);
    if (bare == word)
        return word;
    if (*bare != '-')
        return path_exists(word) ? word : bare;
    bool has_value = bare[1] && bare[2];
    bool is_path = is_one_of(bare, "-I* -L*") && has_value && path_exists(word + 2);
    bool is_text = is_one_of(bare, "-D* -Xcompiler=* -Wl,*") && has_value;
    return *word == '-' && (is_path || is_text) ? word : bare;
}

static bool takes_next_word(const char *word)
{
    const struct nvcc_option *option = option_named(word);
    if (!option)
        return !is_one_of(word, "-I* -D* -L* -l*") && gcc_flag_traits(word) & GCC_TWO_WORDS;
    return option_takes_next_word(option);
}

static void read_value(struct reader *reader, const char *word)
{
    const char *name = reader->awaiting;
    reader->awaiting = NULL;
    if (starts_with(name, "--cross-"))
        read_setting(reader, format("%s=%s", name, word));
    else if (is_one_of(name, "-optf --options-file"))
        read_options_files(reader, word);
    else
        APPEND(&reader->line.words, name, word);
}

/* Unlike the "- Copy" in a folder's name. */
static bool is_common_option(const char *text)
{
    const char *word = slice(text, strcspn(text, "=" BLANKS));
    return option_named(word) || is_one_of(word, "-D* -U* -I* -L* -l* -O* -W* -f* -m* -g* -i* -pthread");
}

/* A quoted "$CFLAGS" brings several options in one word. Returns the first, unless the rest could be part
   of its value. */
static const char *first_of_several(const char *word)
{
    const char *next = strstr(word, " -");
    const char *first = next ? trimmed(slice(word, (size_t)(next - word))) : NULL;
    if (!first || is_one_of(first, "-X* -Wl,* -Wa,* -Wp,* -o* -M* -i* -l* -ccbin* -run-args* --*"))
        return is_one_of(first, "--expt-* --extended-lambda --use_fast_math --generate-code* -lineinfo")
                   ? first
                   : NULL;
    /* nvcc takes it all for one directory, and is right if there is one. */
    if (is_one_of(first, "-I* -L*"))
        return is_common_option(next + 1) && !path_exists(word + 2) ? first : NULL;
    bool has_own_syntax =
        is_one_of(first, "-arch* -code* -gencode* -std* -rdc* -maxrregcount* -march=* -mtune=*");
    return has_own_syntax || !strpbrk(first, "=/") ? first : NULL;
}

/* The start of `word` that is an argument of its own; null if the word is one argument. */
static const char *first_argument(const char *word)
{
    size_t length = strcspn(word, " \t");
    const struct nvcc_option *option = word[length] ? option_named(slice(word, length)) : NULL;
    const char *first = option && option->syntax == SYNTAX_FLAG ? NULL : first_of_several(word);
    /* A build system may also keep "-arch sm_80" together as one argument. */
    return !first && option ? slice(word, length) : first;
}

static void read_option(struct reader *reader, const char *word)
{
    /* A loop, since one word can hold any number of options. */
    const char *rest = word;
    for (const char *first; *rest == '-' && !reader->awaiting && (first = first_argument(rest));) {
        read_word(reader, first);
        rest += strlen(first);
        rest += strspn(rest, BLANKS);
    }
    if (rest != word) {
        read_word(reader, rest);
    } else if (starts_with(word, "--cross-") ? setting_awaits_value(word) : takes_next_word(word)) {
        reader->awaiting = word;
    } else if (starts_with(word, "--cross-")) {
        read_setting(reader, word);
    } else if (is_one_of(word, "-optf=* --options-file=*")) {
        read_options_files(reader, after_marker(word, "="));
    } else {
        strings_add(&reader->line.words, word);
    }
}

static void read_word(struct reader *reader, const char *word)
{
    if (reader->awaiting) {
        read_value(reader, word);
        return;
    }
    word = without_stray_blanks(word);
    if (*word == '-')
        read_option(reader, word);
    else if (*word == '@' && !path_exists(word)) /* to nvcc, it is the name of an input */
        read_file_of_words(reader, word + 1, FROM_RESPONSE_FILE);
    else if (*word)
        strings_add(&reader->line.words, word);
}

static void read_variable(struct reader *reader, const char *name)
{
    const char *text = getenv(name);
    if (!text)
        return;
    strings_add(&reader->line.variables_read, name);
    reader->variable = name;
    read_words(reader, options_text_split(text, FROM_VARIABLE, name));
    reader->variable = NULL;
}

static bool names_compiler(struct strings words)
{
    EACH_STRING (word, words)
        if (is_one_of(word, "-ccbin -ccbin=* --compiler-bindir --compiler-bindir=*"))
            return true;
    return false;
}

struct command_line command_line_read(struct strings argv)
{
    struct reader reader = {0};
    const char *program = base_name(argv.at[0]);
    const char *own = strstr(program, "-nvcc");
    const char *prefix = own && own != program ? slice(program, (size_t)(own - program)) : NULL;
    if (prefix && starts_with(own, "-nvcc-cross"))
        reader.line.settings.target = prefix;
    reader.line.settings.prefix = prefix;

    /* Before a command of the user's, nvcc's variables are for the compiles that it will run. */
    bool is_for_nvcc = true;
    EACH_STRING (word, argv)
        is_for_nvcc &= job_taking_rest(word) == JOB_BUILD;
    if (is_for_nvcc)
        read_variable(&reader, "NVCC_PREPEND_FLAGS");
    for (size_t i = 1; i < argv.count; i++) {
        enum job job = reader.awaiting ? JOB_BUILD : job_taking_rest(argv.at[i]);
        struct strings rest = strings_after(argv, i + 1);
        if (job == JOB_ENTER || (job != JOB_BUILD && rest.count)) {
            settings_add_job(&reader.line.settings, job);
            reader.line.settings.exec = strings_after(rest, rest.count > 1 && equal(rest.at[0], "--"));
            break;
        }
        read_word(&reader, argv.at[i]);
    }
    if (is_for_nvcc)
        read_variable(&reader, "NVCC_APPEND_FLAGS");
    if (reader.awaiting)
        fail("%s needs a value after it", reader.awaiting);

    if (getenv("NVCC_CCBIN"))
        strings_add(&reader.line.variables_read, "NVCC_CCBIN");
    if (is_for_nvcc && environment("NVCC_CCBIN") && !names_compiler(reader.line.words))
        APPEND(&reader.line.words, "-ccbin", environment("NVCC_CCBIN"));
    return reader.line;
}
