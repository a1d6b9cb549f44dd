#include "base/process.h"
#include "cmdline/quoting.h"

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
