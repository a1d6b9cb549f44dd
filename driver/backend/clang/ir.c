#include "backend/clang/ir.h"

struct strings ir_read(const char *path)
{
    UT_string *text = read_file(path, SIZE_MAX);
    if (!text)
        fail("cannot read %s, which clang should have written: %s", path, strerror(errno));
    struct strings lines = {0};
    char *rest = NULL;
    for (char *line = strtok_r(utstring_body(text), "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        strings_add(&lines, line);
    return lines;
}

void ir_write(const char *path, struct strings lines)
{
    write_text(path, strings_join(strings_concat(lines, STRINGS("")), "\n"));
}

static bool is_among(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set;
}

static bool is_in_word(char c)
{
    return isalnum((unsigned char)c) || is_among(c, "_.-");
}

/* A token is a string or a word, with any sigil; a comment; or one other character. */
static const char *next_token(const char *token)
{
    if (*token == ';')
        return token + strlen(token);
    const char *at = token + is_among(*token, "@%$!#");
    if (*at == '"') {
        /* A quote in a string is written \22, so the next one closes it. */
        for (at++; *at && *at != '"';)
            at++;
        return at + (*at == '"');
    }
    while (is_in_word(*at))
        at++;
    return at + (at == token && *at);
}

#define EACH_TOKEN(name, text) for (const char *name = (text); name && *name; name = next_token(name))

static const char *between(const char *start, const char *end)
{
    return slice(start, (size_t)(end - start));
}

const char *ir_find(const char *text, const char *tokens)
{
    size_t length = strlen(tokens);
    /* Most lines are settled at once. */
    if (!text || !memmem(text, strlen(text), tokens, length))
        return NULL;
    EACH_TOKEN (token, text) {
        if (strncmp(token, tokens, length) != 0)
            continue;
        const char *end = token;
        while (end < token + length)
            end = next_token(end);
        if (end == token + length)
            return token;
    }
    return NULL;
}

const char *ir_after(const char *text, const char *tokens)
{
    const char *at = ir_find(text, tokens);
    return at ? at + strlen(tokens) : NULL;
}

const char *ir_replaced(const char *text, const char *tokens, const char *replacement)
{
    const char *at = ir_find(text, tokens);
    return at ? format("%s%s%s", between(text, at), replacement, at + strlen(tokens)) : text;
}

const char *ir_until(const char *text, const char *stops)
{
    int depth = 0;
    EACH_TOKEN (token, text) {
        if (!depth && (is_among(*token, stops) || is_among(*token, ")]}>")))
            return between(text, token);
        depth += is_among(*token, "([{<") - is_among(*token, ")]}>");
    }
    return text;
}

struct strings ir_items(const char *text)
{
    struct strings items = {0};
    while (text) {
        const char *item = ir_until(text, ",");
        strings_add(&items, *trimmed(item) ? trimmed(item) : NULL);
        text = after_prefix(text + strlen(item), ",");
    }
    return items;
}

struct strings ir_tokens(const char *text)
{
    struct strings tokens = {0};
    EACH_TOKEN (token, text)
        strings_add(&tokens, *token == ' ' ? NULL : between(token, next_token(token)));
    return tokens;
}

const char *ir_attachment(const char *line, const char *kind)
{
    const char *value = ir_after(line, kind);
    return value && *value == ' ' ? ir_until(value + 1, ", ") : NULL;
}

const char *ir_string(const char *text)
{
    EACH_TOKEN (token, text) {
        const char *at = after_prefix(token + (*token == '!'), "\"");
        if (!at)
            continue;
        UT_string *content = buffer_new();
        while (*at && *at != '"') {
            bool is_code = at[0] == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
            buffer_add_char(content, (char)(is_code ? strtol(slice(at + 1, 2), NULL, 16) : *at));
            at += is_code ? 3 : starts_with(at, "\\\\") ? 2 : 1;
        }
        return utstring_body(content);
    }
    return NULL;
}

const char *ir_quoted(const char *content)
{
    UT_string *text = buffer_new();
    for (const unsigned char *c = (const unsigned char *)content; *c; c++)
        buffer_add(text, format(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? "\\%02X" : "%c", *c));
    return format("\"%s\"", utstring_body(text));
}

const char *ir_name(const char *symbol)
{
    return symbol && *symbol == '"' ? ir_string(symbol) : symbol;
}

const char *ir_symbol_named(const char *name)
{
    return made_of(name, ALPHANUMERIC "_.-") && !isdigit((unsigned char)*name) ? name : ir_quoted(name);
}

const char *ir_symbol(const char *line)
{
    bool has_one = *line == '@' || starts_with(line, "define ") || starts_with(line, "declare ");
    return has_one ? ir_first_symbol(line) : NULL;
}

struct strings ir_symbols(const char *text)
{
    struct strings symbols = {0};
    EACH_TOKEN (token, text)
        if (*token == '@')
            strings_add(&symbols, between(token + 1, next_token(token)));
    return symbols;
}

const char *ir_first_symbol(const char *text)
{
    EACH_TOKEN (token, text)
        if (*token == '@')
            return between(token + 1, next_token(token));
    return NULL;
}

const char *ir_callee(const char *line)
{
    if (*line != ' ')
        return NULL;
    const char *call = ir_find(line, "call");
    call = call ? call : ir_find(line, "invoke");
    EACH_TOKEN (token, call)
        if (*token == '@' && *next_token(token) == '(')
            return ir_first_symbol(token);
    return NULL;
}

const char *ir_renamed(const char *line, struct table *symbols)
{
    if (!symbols)
        return line;
    UT_string *text = NULL;
    const char *copied = line;
    EACH_TOKEN (token, line) {
        if (*token != '@' && *token != '$')
            continue;
        size_t length = (size_t)(next_token(token) - token - 1);
        struct table *entry = NULL;
        HASH_FIND(hh, symbols, token + 1, length, entry);
        if (entry) {
            text = text ? text : buffer_new();
            buffer_add_bytes(text, copied, (size_t)(token + 1 - copied));
            buffer_add(text, entry->value);
            copied = token + 1 + length;
        }
    }
    if (!text)
        return line;
    buffer_add(text, copied);
    return utstring_body(text);
}

struct strings ir_all_renamed(struct strings lines, const char *prefix, struct table *symbols)
{
    struct strings result = {0};
    EACH_STRING (line, lines)
        strings_add(&result, starts_with(line, prefix) ? ir_renamed(line, symbols) : line);
    return result;
}

struct table *ir_definitions(struct strings lines)
{
    struct table *definitions = NULL;
    EACH_STRING (line, lines)
        if (*line == '@' || *line == '!')
            table_add(&definitions, between(line + (*line == '@'), next_token(line)), (void *)line);
    return definitions;
}

struct strings ir_extended(struct strings lines, struct strings added)
{
    if (!added.count)
        return lines;
    struct table *declared = NULL;
    EACH_STRING (line, lines)
        if (starts_with(line, "declare "))
            table_add(&declared, ir_symbol(line), NULL);
    EACH_STRING (line, added)
        if (!starts_with(line, "declare ") || table_add(&declared, ir_symbol(line), NULL))
            strings_add(&lines, line);
    return lines;
}

const char *ir_internal(const char *line)
{
    const char *rest = after_prefix(line, "define ");
    while (is_one_of(ir_until(rest, " "),
                     "private internal weak weak_odr linkonce linkonce_odr dso_local hidden protected"))
        rest = ir_after(rest, " ");
    const char *comdat = ir_until(ir_find(rest, "comdat"), " ");
    return format("define internal %s", comdat ? ir_replaced(rest, format(" %s", comdat), "") : rest);
}
