#include "cmdline/options.h"

// clang-format off
#define AS(pattern) {TREAT_AS, pattern}
#define PTXAS(pattern) {TREAT_PTXAS, pattern}
#define UNUSED {TREAT_UNUSED, NULL}
#define NEEDS_NVCC {TREAT_NEEDS_NVCC, NULL}
#define COMPUTED {TREAT_COMPUTED, NULL}
#define LINK_STEP {TREAT_LINK_STEP, NULL}
#define NO_EFFECT {TREAT_NO_EFFECT, NULL}
#define REFUSED {TREAT_REFUSED, NULL}
#define OPTION(id, long_name, short_name, syntax, host, clang) {OPT_##id, SYNTAX_##syntax, long_name, short_name, host, clang},
// clang-format on

const struct nvcc_option nvcc_options[OPTION_COUNT] = {
#include "cmdline/options.def"

};

const struct nvcc_option *option_named(const char *name)
{
    static struct table *by_name;
    if (!by_name)
        for (size_t i = 0; i < OPTION_COUNT; i++) {
            table_add(&by_name, nvcc_options[i].long_name, (void *)&nvcc_options[i]);
            table_add(&by_name, nvcc_options[i].short_name, (void *)&nvcc_options[i]);
        }
    return table_get(by_name, name);
}

const struct nvcc_option *option_glued(const char *word)
{
    if (word[0] != '-' || !word[1] || !strchr("ILlDUOt", word[1]))
        return NULL;
    return option_named((const char[]){'-', word[1], 0});
}

bool option_takes_next_word(const struct nvcc_option *option)
{
    /* gcc takes -O and -Werror alone. */
    return option && option->syntax > SYNTAX_OPTIONAL && option->id != OPT_OPTIMIZE &&
           option->id != OPT_WERROR;
}

struct strings option_names(void)
{
    struct strings names = {0};
    for (size_t i = 0; i < OPTION_COUNT; i++)
        APPEND(&names, nvcc_options[i].short_name, nvcc_options[i].long_name);
    return names;
}

void translation_append(struct translation translation, const char *value, struct strings *words)
{
    EACH_STRING (pattern, strings_split(translation.pattern, " "))
        strings_add(words, ends_with(pattern, "%s")
                               ? format("%.*s%s", (int)strlen(pattern) - 2, pattern, value)
                               : pattern);
}

const char *option_value(struct strings arguments, const char *letter, const char *name)
{
    const char *value = NULL;
    for (size_t i = 0; i < arguments.count; i++) {
        const char *word = arguments.at[i];
        if (equal(word, letter) || equal(word, name))
            value = i + 1 < arguments.count ? arguments.at[i + 1] : NULL;
        else if (letter && starts_with(word, letter))
            value = word + strlen(letter);
        else if (starts_with(word, format("%s=", name)))
            value = after_marker(word, "=");
    }
    return value;
}

/* A heading reads "--long-name <value>      (-short-name)". The short name may wrap onto the next line. */
static void add_option(struct table **options, const char *heading)
{
    const char *end = strchrnul(heading, '\n');
    const char *following = end + strspn(end, BLANKS);
    if (starts_with(following, "(-"))
        end = strchrnul(following, '\n');
    struct nvcc_option *option = BOXED(struct nvcc_option, .id = OPT_NEWER);
    option->host.treatment = TREAT_NEEDS_NVCC;
    option->clang.treatment = TREAT_REFUSED;
    option->long_name = slice(heading, strcspn(heading, BLANKS "("));

    const char *value = heading + strlen(option->long_name);
    value += strspn(value, BLANKS);
    option->syntax = value < end && !strchr("(-", *value) ? SYNTAX_TOOL_WORDS : SYNTAX_FLAG;
    const char *bracket = value < end ? memmem(value, (size_t)(end - value), "(-", 2) : NULL;
    option->short_name = bracket ? slice(bracket + 1, strcspn(bracket + 1, ")")) : option->long_name;
    table_add(options, option->long_name, option);
    table_add(options, option->short_name, option);
}

struct table *help_parse(const char *text)
{
    struct table *options = NULL;
    const char *name = starts_with(text, "--") ? text + 2 : after_marker(text, "\n--");
    for (; name; name = after_marker(name, "\n--"))
        if (isalnum((unsigned char)*name))
            add_option(&options, name - 2);
    return options;
}
