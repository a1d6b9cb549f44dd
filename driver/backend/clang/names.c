#include "backend/clang/names.h"

#include "base/base.h"

#define STUB "__device_stub__"

/* The identifier whose length is at `at`; else null. */
static const char *identifier_at(const char *at)
{
    size_t length = (size_t)leading_number(at);
    const char *start = at + strspn(at, DIGITS);
    return length && strnlen(start, length) == length ? slice(start, length) : NULL;
}

static const char *after_identifier(const char *at)
{
    const char *start = at + strspn(at, DIGITS);
    return start + strnlen(start, (size_t)leading_number(at));
}

const char *global_identifier(const char *name)
{
    const char *mangled = after_prefix(name, "_Z");
    return mangled ? identifier_at(mangled + (*mangled == 'L')) : name;
}

/* Whether the name ends with an identifier that began before `place`, as a plain or a local static's does. */
static bool is_in_last_identifier(const char *name, const char *place)
{
    if (starts_with(name, "_ZL"))
        return after_identifier(name + strlen("_ZL")) > place;
    for (const char *at = name; starts_with(name, "_ZZ") && at < place; at++)
        if (*at == 'E' && identifier_at(at + 1) && !*after_identifier(at + 1))
            return true;
    return false;
}

const char *without_static_postfix(const char *name)
{
    const char *postfix = NULL;
    for (const char *at = name; starts_with(name, "_Z") && (at = strstr(at, STATIC_POSTFIX)); at++)
        postfix = at;
    bool is_clangs = postfix && made_of(postfix + strlen(STATIC_POSTFIX), DIGITS "abcdef_") &&
                     !is_in_last_identifier(name, postfix);
    return is_clangs ? slice(name, (size_t)(postfix - name)) : name;
}

/* Passes an identifier, or a number that is not the length of one: S1_, T0_, A4_, Li42E. */
static const char *next_part(const char *at)
{
    if (isdigit((unsigned char)*at))
        return after_identifier(at);
    const char *end = at + 1 + (*at == 'L' ? strspn(at + 1, "abchijlmnostwxy") : 0);
    end += strspn(end, *at == 'S' ? DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ" : DIGITS);
    bool is_number = *at == 'L' ? islower((unsigned char)at[1]) : strchr("STA", *at) && *end == '_';
    return is_number ? end : at + 1;
}

const char *without_stubs(const char *name)
{
    if (!starts_with(name, "_Z"))
        return after_prefix(name, STUB);
    if (!strstr(name, STUB))
        return NULL;
    const char *result = NULL;
    const char *copied = name;
    for (const char *at = name; *at; at = next_part(at)) {
        const char *kernel = identifier_at(at) ? after_prefix(identifier_at(at), STUB) : NULL;
        if (!kernel || !*kernel)
            continue;
        result =
            format("%s%.*s%zu%s", result ? result : "", (int)(at - copied), copied, strlen(kernel), kernel);
        copied = after_identifier(at);
    }
    return result ? format("%s%s", result, copied) : NULL;
}

const char *without_numbers(const char *type)
{
    struct strings kept = {0};
    EACH_STRING (part, strings_split(type, "."))
        strings_add(&kept, made_of(part, DIGITS) ? NULL : part);
    return strings_join(kept, ".");
}
