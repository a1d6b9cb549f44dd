/* The one vector type, which doubles as an argv, and a table keyed by strings. */
#pragma once

#include "base/text.h"

/* A value: copies and slices share their storage, yet adding to one never changes another. */
struct strings {
    const char *const *at; /* not null-terminated */
    size_t count;
};

#define NO_STRINGS ((struct strings){0})

/* Walks the list as it was at the start. */
#define EACH_STRING(name, list)                                                                              \
    for (struct strings name##_rest = (list); name##_rest.count; name##_rest.count = 0)                      \
        for (const char *name; name##_rest.count-- && (name = *name##_rest.at++);)

/* Here and below, null strings are left out. */
#define STRINGS(...)                                                                                         \
    strings_of((const char *const[]){__VA_ARGS__}, COUNT(((const char *const[]){__VA_ARGS__})))
#define APPEND(list, ...) strings_extend(list, STRINGS(__VA_ARGS__))

struct strings strings_of(const char *const *texts, size_t count);
/* Splits at any of `separators`, and leaves out empty pieces. */
struct strings strings_split(const char *text, const char *separators);
/* Splits at null characters. `bytes` may be null. */
struct strings strings_in(const UT_string *bytes);
struct strings strings_concat(struct strings first, struct strings second);
/* Each string, between `before` and `after`. */
struct strings strings_wrapped(const char *before, struct strings list, const char *after);
struct strings strings_mapped(struct strings list, const char *(*function)(const char *));
struct strings strings_sorted(struct strings list);
/* All but the first `count`. */
struct strings strings_after(struct strings list, size_t count);
const char *strings_last(struct strings list);
void strings_add(struct strings *list, const char *text);
/* Searches the list, so it is for short ones. */
void strings_add_once(struct strings *list, const char *text);
void strings_extend(struct strings *list, struct strings more);
bool strings_contain(struct strings list, const char *text);
/* "a, b, c and 4 more" */
const char *some_of(struct strings names);
/* Whether one of the shell patterns matches all of `text`. */
bool matches_any(const char *text, struct strings patterns);
const char *strings_join(struct strings list, const char *separator);

/* Maps names to pointers, in the order added. A null pointer is the empty table. */
struct table {
    const char *key;
    void *value;
    UT_hash_handle hh;
};

/* Also visits what is added during the walk. */
#define EACH_ENTRY(name, entries) for (const struct table *name = (entries); name; name = name->hh.next)

/* Returns false, and changes nothing, if the key is there already, or is null. */
bool table_add(struct table **table, const char *key, void *value);
/* The same, but it replaces the value of a key that is there. */
void table_put(struct table **table, const char *key, void *value);
bool table_has(struct table *table, const char *key);
void *table_get(struct table *table, const char *key);
struct strings table_keys(const struct table *table);
