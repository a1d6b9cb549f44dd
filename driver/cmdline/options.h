/* nvcc's options: the table whose rows are in options.def, and those that one nvcc lists in its --help. */
#pragma once

#include "base/base.h"

enum option_id {
#define OPTION(id, ...) OPT_##id,
#include "cmdline/options.def"
#undef OPTION
    OPTION_COUNT,
    OPT_INPUT,         /* a file, not an option */
    OPT_UNKNOWN_PHASE, /* one like the next, with which nvcc was found to stop before the link */
    OPT_NEWER,         /* known only from the toolkit's --help */
};

/* How nvcc reads an option's value. */
enum syntax {
    SYNTAX_FLAG,       /* none */
    SYNTAX_OPTIONAL,   /* the next word, unless that starts with '-' */
    SYNTAX_TEXT,       /* one, which nvcc keeps to itself */
    SYNTAX_WORD,       /* one, which reaches nvcc's shell between double quotes */
    SYNTAX_LIST,       /* a comma list that nvcc checks itself */
    SYNTAX_TOOL_WORDS, /* a comma list that reaches nvcc's shell unquoted */
    SYNTAX_MACROS,     /* the last four have their own quoting rules: see quoting.h */
    SYNTAX_PATHS,
    SYNTAX_HOST_WORDS,
    SYNTAX_LINKER_WORDS,
};

/* What becomes of an option under another tool; options.def explains each. */
enum treatment {
    TREAT_AS,
    TREAT_UNUSED,
    TREAT_NEEDS_NVCC,
    TREAT_PTXAS,
    TREAT_COMPUTED,
    TREAT_LINK_STEP,
    TREAT_NO_EFFECT,
    TREAT_REFUSED,
};

struct translation {
    enum treatment treatment;
    const char *pattern;
};

struct nvcc_option {
    enum option_id id;
    enum syntax syntax;
    const char *long_name; /* both with their dashes */
    const char *short_name;
    struct translation host;
    struct translation clang;
};

extern const struct nvcc_option nvcc_options[OPTION_COUNT];

/* By exact name; null if there is none. */
const struct nvcc_option *option_named(const char *name);
/* The option, such as -I, that `word` could be with its value glued on. */
const struct nvcc_option *option_glued(const char *word);
/* Whether the word after the option, which may be null, is sure to be its value. */
bool option_takes_next_word(const struct nvcc_option *option);
struct strings option_names(void);

/* Appends the words of the translation's pattern, with `value` in place of %s. */
void translation_append(struct translation translation, const char *value, struct strings *words);
/* For another program's arguments: the value of the last such option, or null. `letter`, such as "-C", may be
   null. */
const char *option_value(struct strings arguments, const char *letter, const char *name);

/* The options that one nvcc lists in its --help. */

/* Maps each name, long and short, to a struct nvcc_option whose id is OPT_NEWER. */
struct table *help_parse(const char *text);
