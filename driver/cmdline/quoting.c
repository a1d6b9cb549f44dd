#include "cmdline/quoting.h"
#include "cmdline/inputs.h"

/* Characters that sh acts on, and the brackets that nvcc 12 deletes. */
#define SHELL_ACTIVE "$`;&|<>()*?[]{}#~\n"

/* nvcc's own pass over a list: a backslash protects the next character, and double quotes group and stay.
   With `keeps_escapes`, \n and \" in a C literal keep their backslash. False if nvcc would reject it. */
static bool split_list(const char *value, bool keeps_escapes, struct strings *pieces)
{
    UT_string *piece = buffer_new();
    bool is_quoted = false;
    for (const char *c = value; *c; c++) {
        if (*c == '\\') {
            if (!*++c)
                return false;
            bool is_character =
                c - value >= 2 && c[-2] == '\'' && isalnum((unsigned char)*c) && strchr(c, '\'');
            if (keeps_escapes && (is_character || (is_quoted && (isalnum((unsigned char)*c) || *c == '"'))))
                buffer_add_char(piece, '\\');
        } else if (*c == '"') {
            is_quoted = !is_quoted;
        } else if (*c == ',' && !is_quoted) {
            strings_add(pieces, utstring_body(piece));
            piece = buffer_new();
            continue;
        }
        buffer_add_char(piece, *c);
    }
    strings_add(pieces, utstring_body(piece));
    return !is_quoted;
}

static const char *without_escapes(const char *text, const char *special)
{
    UT_string *result = buffer_new();
    for (; *text; text++) {
        text += text[0] == '\\' && text[1] && strchr(special, text[1]);
        buffer_add_char(result, *text);
    }
    return utstring_body(result);
}

/* Brackets and string literals are closed. */
static bool is_balanced(const char *text)
{
    int depth = 0;
    bool is_quoted = false;
    for (; *text; text++) {
        if (*text == '\\' && text[1])
            text++;
        else if (*text == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    }
    return !depth && !is_quoted;
}

static bool opens_string(const char *text)
{
    for (; *text && *text != '"'; text++)
        text += text[0] == '\\' && text[1];
    return *text != 0;
}

static bool is_definition(const char *text)
{
    text += strspn(text, " ");
    const char *rest = text + strspn(text, ALPHANUMERIC "_");
    if (rest == text || isdigit((unsigned char)*text))
        return false;
    if (*rest == '(') {
        rest += 1 + strspn(rest + 1, ALPHANUMERIC "_,. ");
        if (*rest++ != ')')
            return false;
    }
    return (!*rest || *rest == '=') && is_balanced(text);
}

static struct decoded decode_macros(const char *value)
{
    struct decoded whole = {STRINGS(value), true};
    struct strings pieces = {0};
    if (!split_list(value, true, &pieces))
        return whole;
    struct decoded each = {.is_damaged = strpbrk(value, "$`[]\\") != NULL};
    bool are_definitions = true;
    EACH_STRING (piece, pieces)
        if (*piece) {
            strings_add(&each.values, without_escapes(piece, "\\$`"));
            are_definitions &= is_definition(strings_last(each.values));
        }
    if (are_definitions)
        return each;
    const char *joined = without_escapes(strings_join(pieces, ","), "\\$`");
    /* A string such as "a\\" was written for gcc: removing a backslash leaves it open. */
    if (is_balanced(joined) || !is_balanced(value) || !opens_string(value))
        whole.values = STRINGS(joined);
    return whole;
}

static struct decoded decode_paths(const char *value)
{
    struct decoded result = {.is_damaged = strpbrk(value, "'`[]") || ends_with(value, "\\")};
    UT_string *path = buffer_new();
    bool is_quoted = false;
    for (const char *c = value;; c++) {
        if (!*c || (*c == ',' && !is_quoted)) {
            const char *finished = utstring_body(path) + strspn(utstring_body(path), " ");
            if (*finished)
                strings_add(&result.values, finished);
            if (!*c)
                break;
            path = buffer_new();
        } else if (*c == '"') {
            is_quoted = !is_quoted;
        } else {
            bool is_escape = c[0] == '\\' && c[1] && strchr("\\,\"$`", c[1]);
            result.is_damaged |= is_escape;
            c += is_escape;
            buffer_add_char(path, *c);
        }
    }
    if (result.values.count == 1 && equal(result.values.at[0], value))
        return result;
    /* A name with a comma and a list of two are the same text, so only the file system tells them apart. */
    if (is_quoted || path_exists(value))
        return (struct decoded){STRINGS(value), true};
    return result;
}

/* Collects words, and puts back together those that were only split by accident. */
struct word_reader {
    struct decoded result;
    UT_string *last;      /* not in the result yet, as the next word may be joined to it */
    UT_string *word;      /* null between words */
    UT_string *separator; /* what stands between those two */
    bool (*belongs_to_last)(const struct word_reader *);
};

static void add_to_word(struct word_reader *reader, const char *text, size_t length)
{
    if (!reader->word)
        reader->word = buffer_new();
    buffer_add_bytes(reader->word, text, length);
}

static void end_word(struct word_reader *reader, char separator)
{
    if (reader->word && reader->last && reader->belongs_to_last(reader)) {
        buffer_add(reader->last, utstring_body(reader->separator));
        buffer_add(reader->last, utstring_body(reader->word));
        reader->result.is_damaged = true;
    } else if (reader->word) {
        strings_add(&reader->result.values, reader->last ? utstring_body(reader->last) : NULL);
        reader->last = reader->word;
    }
    if (reader->word)
        utstring_clear(reader->separator);
    reader->word = NULL;
    buffer_add_char(reader->separator, separator);
}

static struct decoded words_read(struct word_reader *reader)
{
    strings_add(&reader->result.values, reader->last ? utstring_body(reader->last) : NULL);
    return reader->result;
}

/* On its own the word would be an input file, and it is not named like one. */
static bool is_stranded(const char *word)
{
    return *word != '-' && *word != '@' && !is_input_file_name(word);
}

static bool belongs_to_host_flag(const struct word_reader *reader)
{
    const char *last = utstring_body(reader->last);
    const char *word = utstring_body(reader->word);
    /* A bare -Wl has lost its commas. It runs up to the next flag that only the compiler knows. */
    bool is_cut = is_one_of(last, "-Wl -Wa -Wp -Wc");
    bool is_corrected = reader->result.is_damaged && is_one_of(last, "-Wl,* -Wa,* -Wp,* -Wc,*");
    if (*utstring_body(reader->separator) == ',' && (is_cut || is_corrected))
        return is_cut || !is_one_of(word, "-W* -f* -O* -g* -std=* -pthread") || is_one_of(word, "-fini*");
    /* QNX's q++ takes -VVERSION,TARGET. */
    if (starts_with(last, "-V") && *utstring_body(reader->separator) == ',' && strstr(word, "_nto"))
        return true;
    bool has_value = *last == '-' && last[1] && last[2] && (strchr("DIL", last[1]) || strpbrk(last, "=/"));
    return has_value && is_stranded(word);
}

static bool belongs_to_linker_word(const struct word_reader *reader)
{
    const char *last = utstring_body(reader->last);
    const char *word = utstring_body(reader->word);
    if (*last == '-')
        return strchr(last, '=') && is_stranded(word);
    /* As in "/my files/liba.a". */
    bool is_half_a_path =
        !reader->result.values.count && *last == '/' && !strchr("-@/.", *word) && !is_input_file_name(last);
    return *utstring_body(reader->separator) != ',' && (is_half_a_path || is_stranded(word));
}

/* Reads a double-quoted string as sh does, and returns its closing quote, or null. */
static const char *read_quoted(struct word_reader *reader, const char *c)
{
    add_to_word(reader, "", 0);
    for (c++; *c && *c != '"'; c++) {
        c += c[0] == '\\' && c[1] && strchr("\\\"$`", c[1]);
        add_to_word(reader, c, 1);
    }
    return *c ? c : NULL;
}

/* Splits at `separators` and removes quotes. False if a quote or an escape is left open. */
static bool read_words(struct word_reader *reader, const char *text, const char *separators,
                       bool has_apostrophes)
{
    for (const char *c = text; *c; c++) {
        if (strchr(separators, *c)) {
            end_word(reader, *c);
        } else if (*c == '"') {
            c = read_quoted(reader, c);
        } else if (*c == '\'' && has_apostrophes) {
            const char *start = c + 1;
            c = strchr(start, '\'');
            add_to_word(reader, start, c ? (size_t)(c - start) : 0);
        } else if (*c == '\\') {
            c = c[1] ? c + 1 : NULL;
            add_to_word(reader, c ? c : "", c != NULL);
        } else {
            add_to_word(reader, c, 1);
        }
        if (!c)
            return false;
    }
    end_word(reader, ',');
    return true;
}

static struct decoded decode_host_words(const char *value)
{
    struct word_reader reader = {.separator = buffer_new(), .belongs_to_last = belongs_to_host_flag};
    struct strings pieces = {0};
    bool is_readable = split_list(value, false, &pieces);
    EACH_STRING (piece, pieces)
        is_readable = is_readable && read_words(&reader, piece, " \t\n", true);
    if (!is_readable) {
        /* Quotes that span commas, as in '-Wl,-z,now', were written for sh alone. */
        reader = (struct word_reader){.separator = buffer_new(), .belongs_to_last = belongs_to_host_flag};
        if (!read_words(&reader, value, " \t\n,", true))
            return (struct decoded){STRINGS(value), true};
    }
    reader.result.is_damaged |= !is_readable || strpbrk(value, SHELL_ACTIVE);
    return words_read(&reader);
}

static struct decoded decode_linker_words(const char *value)
{
    struct word_reader reader = {.separator = buffer_new(), .belongs_to_last = belongs_to_linker_word};
    if (!read_words(&reader, value, " \t\n,", false))
        return (struct decoded){STRINGS(value), true};
    /* nvcc protects '$' here, and only that. */
    reader.result.is_damaged |= strpbrk(replace_all(value, "$", ""), SHELL_ACTIVE "\\'") != NULL;
    return words_read(&reader);
}

struct decoded quoting_decode(enum syntax syntax, const char *value)
{
    switch (syntax) {
    case SYNTAX_MACROS:
        return decode_macros(value);
    case SYNTAX_PATHS:
        return decode_paths(value);
    case SYNTAX_HOST_WORDS:
        return decode_host_words(value);
    case SYNTAX_LINKER_WORDS:
        return decode_linker_words(value);
    default:
        return (struct decoded){STRINGS(value), false};
    }
}

/* What nvcc's own pass over a list acts on. */
#define LIST_ACTIVE "\\,\"[]"

bool is_plain_word(const char *text)
{
    for (const char *c = text; *c; c++)
        if (!(*c & 0x80) && !strchr(ALPHANUMERIC "%+,-./:=@_", *c))
            return false;
    return *text != 0;
}

static const char *encode_path(const char *text)
{
    if (strpbrk(text, "'\"`[]\\") || *text == ' ')
        return NULL;
    return strchr(text, ',') ? format("\"%s\"", text) : text;
}

static const char *encode_linker_word(const char *text)
{
    if (!strchr(text, ',') && is_plain_word(replace_all(text, "$", "_")))
        return text;
    /* nvcc escapes '$' and the apostrophe itself, and the latter only works outside double quotes. */
    return format("\"%s\"", replace_all(escaped(text, "\\\"`"), "'", "\"'\""));
}

/* What sh acts on between double quotes. A lone '$' or backslash, as in the middle of a name, is safe. */
static bool would_expand(const char *text)
{
    for (const char *c = text; (c = strpbrk(c, "$\\")); c++)
        if (*c == '$' ? c[1] && strchr(ALPHANUMERIC "_{(@*#?-$!", c[1]) : strchr("\\$\n", c[1]) != NULL)
            return true;
    return strpbrk(text, "`\"") != NULL;
}

const char *quoting_encode(enum syntax syntax, const char *text)
{
    switch (syntax) {
    case SYNTAX_MACROS:
        return escaped(escaped(text, "\\$`"), LIST_ACTIVE);
    case SYNTAX_PATHS:
        return encode_path(text);
    case SYNTAX_HOST_WORDS:
        return escaped(shell_quoted(text), LIST_ACTIVE);
    case SYNTAX_LINKER_WORDS:
        return encode_linker_word(text);
    case SYNTAX_WORD:
        return would_expand(text) ? NULL : text;
    case SYNTAX_TOOL_WORDS:
        return strpbrk(text, "$`;&|<>()*?#\n") ? NULL : text;
    default:
        return text;
    }
}
