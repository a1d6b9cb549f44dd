#include "cmdline/options_file.h"

#define MOST_BYTES (32 * MEBIBYTE)

enum { DEEPEST_NESTING = 16, MOST_FILES = 10000, MOST_WORDS_IN_A_FILE = 1000000 };

/* Reads one word and returns what follows it. */
static const char *read_word(const char *text, const char *c, enum word_source source, const char *name,
                             UT_string *word)
{
    const char *quote = NULL;
    for (; *c && (quote || !strchr(BLANKS, *c)); c++) {
        bool is_quote = quote ? *c == *quote : *c == '"' || (*c == '\'' && source == FROM_RESPONSE_FILE);
        bool is_escape = *c == '\\' && c[1];
        if (is_escape && !quote && strchr("\r\n", c[1]))
            return c + 1; /* a line continued as in a shell script */
        if (is_quote)
            quote = quote ? NULL : c;
        if (source == FROM_VARIABLE && is_escape && c[1] == '"')
            buffer_add_char(word, *c++);
        else if (source != FROM_VARIABLE && is_escape)
            c++;
        if (!is_quote || source == FROM_VARIABLE)
            buffer_add_char(word, *c);
    }
    if (quote)
        fail("%s:%zu: the quote %c is never closed\n  fix: close it, or put a backslash before it", name,
             line_at(text, (size_t)(quote - text)), *quote);
    return c;
}

struct strings options_text_split(const char *text, enum word_source source, const char *name)
{
    struct strings words = {0};
    UT_string *word = buffer_new();
    for (const char *c = text; *(c += strspn(c, BLANKS));) {
        bool is_quoted = *c == '"' || *c == '\'';
        if (*c == '#' && source != FROM_VARIABLE)
            fail("%s:%zu: options files have no comments, in nvcc or in gcc"
                 "\n  fix: remove the text after '#'",
                 name, line_at(text, (size_t)(c - text)));
        utstring_clear(word);
        c = read_word(text, c, source, name, word);
        if (utstring_len(word) || is_quoted)
            strings_add(&words, slice(utstring_body(word), utstring_len(word)));
        if (words.count > MOST_WORDS_IN_A_FILE)
            fail("%s holds more than the limit of %d words\n  note: is it the file that you meant?", name,
                 MOST_WORDS_IN_A_FILE);
    }
    return words;
}

static const char *quoted_line(const char *word)
{
    return format("\"%s\"\n", escaped(word, "\\\""));
}

const char *options_text_join(struct strings words)
{
    return strings_join(strings_mapped(words, quoted_line), "");
}

const char *options_file_write(struct strings words)
{
    return scratch_file("arguments", options_text_join(words));
}

struct strings options_file_read(const char *path, enum word_source source, int depth,
                                 struct file_budget *budget)
{
    if (depth >= DEEPEST_NESTING)
        fail("options files are nested more than %d deep at '%s'\n  note: does it include itself?",
             DEEPEST_NESTING, path);
    const char *text = read_user_text(path, "options file", MOST_BYTES);
    budget->bytes += strlen(text);
    if (++budget->files > MOST_FILES || budget->bytes > MOST_BYTES)
        fail("the options files, up to '%s', pass the limit of %d files or %zu MiB in all"
             "\n  note: is one of them included over and over?",
             path, MOST_FILES, MOST_BYTES / MEBIBYTE);
    return options_text_split(text, source, path);
}
