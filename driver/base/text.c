#include "base/base.h"

#include <inttypes.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

const char *format_list(const char *pattern, va_list arguments)
{
    char *text;
    if (vasprintf(&text, pattern, arguments) < 0)
        out_of_memory();
    return text;
}

const char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = format_list(pattern, arguments);
    va_end(arguments);
    return text;
}

const char *slice(const char *text, size_t length)
{
    return memcpy(allocate(length + 1), text, length);
}

const char *trimmed(const char *text)
{
    text += strspn(text, BLANKS);
    size_t length = strlen(text);
    while (length && strchr(BLANKS, text[length - 1]))
        length--;
    return text[length] ? slice(text, length) : text;
}

const char *first_line(const char *text)
{
    return slice(text, strcspn(text, "\r\n"));
}

size_t line_at(const char *text, size_t offset)
{
    size_t line = 1;
    for (size_t i = 0; i < offset && text[i]; i++)
        line += text[i] == '\n';
    return line;
}

const char *replace_all(const char *text, const char *old, const char *replacement)
{
    UT_string *result = buffer_new();
    for (const char *hit; (hit = strstr(text, old)); text = hit + strlen(old)) {
        buffer_add_bytes(result, text, (size_t)(hit - text));
        buffer_add(result, replacement);
    }
    buffer_add(result, text);
    return utstring_body(result);
}

const char *escaped(const char *text, const char *special)
{
    if (!strpbrk(text, special))
        return text;
    UT_string *result = buffer_new();
    for (; *text; text++) {
        if (strchr(special, *text))
            buffer_add_char(result, '\\');
        buffer_add_char(result, *text);
    }
    return utstring_body(result);
}

const char *printable(const char *text)
{
    char *copy = (char *)format("%s", text);
    for (char *c = copy; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = '?';
    return copy;
}

bool equal(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

bool starts_with(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool made_of(const char *text, const char *alphabet)
{
    return *text && !text[strspn(text, alphabet)];
}

const char *after_prefix(const char *text, const char *prefix)
{
    return starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

const char *after_marker(const char *text, const char *marker)
{
    const char *hit = text ? strstr(text, marker) : NULL;
    return hit ? hit + strlen(marker) : NULL;
}

bool is_one_of(const char *word, const char *list)
{
    while (word && *list) {
        const char *rest = word;
        for (; *rest && *rest == *list && *list != ' ' && *list != '*'; list++)
            rest++;
        if (*list == '*' || (!*rest && (!*list || *list == ' ')))
            return true;
        while (*list && *list++ != ' ')
            continue;
    }
    return false;
}

int leading_number(const char *text)
{
    size_t digits = text ? strspn(text, DIGITS) : 0;
    return digits && digits <= 6 ? (int)strtol(text, NULL, 10) : 0;
}

uint64_t fingerprint(const void *bytes, size_t size)
{
    return XXH64(bytes, size, 0);
}

const char *fingerprint_text(const char *text)
{
    return format("%016" PRIx64, fingerprint(text, strlen(text)));
}

UT_string *buffer_new(void)
{
    UT_string *buffer = NEW(UT_string);
    utstring_reserve(buffer, 32);
    utstring_clear(buffer);
    return buffer;
}

void buffer_add_bytes(UT_string *buffer, const void *bytes, size_t size)
{
    /* utstring grows by the amount asked for; asking for as much again keeps appends linear. */
    utstring_reserve(buffer, utstring_len(buffer) + size + 1);
    utstring_bincpy(buffer, bytes, size);
}

void buffer_add(UT_string *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(UT_string *buffer, char c)
{
    buffer_add_bytes(buffer, &c, 1);
}

bool overwrite_text(char *bytes, size_t size, const char *old, const char *replacement)
{
    size_t length = strlen(old);
    bool is_found = false;
    for (char *at = bytes; (at = memmem(at, size - (size_t)(at - bytes), old, length)); at += length) {
        memset(at, 0, length);
        memcpy(at, replacement, strnlen(replacement, length));
        is_found = true;
    }
    return is_found;
}
