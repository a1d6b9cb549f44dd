#include "backend/clang/ir.h"

#include "base/diag.h"
#include "base/files.h"

#include <errno.h>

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
    UT_string *text = buffer_new();
    EACH_STRING (line, lines) {
        buffer_add(text, line);
        buffer_add_char(text, '\n');
    }
    if (!write_file(path, utstring_body(text), utstring_len(text), 0666))
        fail("cannot write %s: %s", path, strerror(errno));
}

/* A quote in a string is written \22, so the next one closes it. */
static const char *after_string(const char *quote)
{
    const char *closing = strchr(quote + 1, '"');
    return closing ? closing + 1 : quote + strlen(quote);
}

/* The next of `sigils` outside a string; null if there is none. */
static const char *next_sigil(const char *text, const char *sigils)
{
    while (*text && !strchr(sigils, *text))
        text = *text == '"' ? after_string(text) : text + 1;
    return *text ? text : NULL;
}

static size_t name_length(const char *name)
{
    return *name == '"' ? (size_t)(after_string(name) - name) : strspn(name, ALPHANUMERIC "_.$-");
}

const char *ir_first_symbol(const char *text)
{
    const char *sigil = next_sigil(text, "@");
    return sigil ? slice(sigil + 1, name_length(sigil + 1)) : NULL;
}

const char *ir_symbol(const char *line)
{
    bool has_one = *line == '@' || starts_with(line, "define ") || starts_with(line, "declare ");
    return has_one ? ir_first_symbol(line) : NULL;
}

const char *ir_renamed(const char *line, struct table *names)
{
    UT_string *text = NULL;
    const char *copied = line;
    for (const char *at = line; names && (at = next_sigil(at, "@$"));) {
        size_t length = name_length(++at);
        struct table *entry = NULL;
        HASH_FIND(hh, names, at, length, entry);
        if (entry) {
            text = text ? text : buffer_new();
            buffer_add_bytes(text, copied, (size_t)(at - copied));
            buffer_add(text, entry->value);
            copied = at + length;
        }
        at += length;
    }
    if (!text)
        return line;
    buffer_add(text, copied);
    return utstring_body(text);
}

const char *ir_replaced(const char *line, const char *old, const char *replacement)
{
    const char *at = strstr(line, old);
    return at ? format("%.*s%s%s", (int)(at - line), line, replacement, at + strlen(old)) : line;
}

bool ir_has_keyword(const char *line, const char *word)
{
    const char *at = strstr(line, format(" %s ", word));
    const char *end = *line == '@' ? strchr(after_marker(line, " = "), '"') : strchr(line, '@');
    return at && (!end || at < end);
}

const char *ir_internal(const char *line)
{
    const char *rest = after_prefix(line, "define ");
    while (is_one_of(slice(rest, strcspn(rest, " ")),
                     "private internal weak weak_odr linkonce linkonce_odr dso_local hidden protected"))
        rest = after_marker(rest, " ");
    const char *comdat = strstr(rest, " comdat(");
    const char *attachment = comdat ? slice(comdat, strcspn(comdat, ")") + 1) : " comdat";
    return format("define internal %s", ir_replaced(rest, attachment, ""));
}
