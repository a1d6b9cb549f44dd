#include "base/base.h"

#include <fnmatch.h>

struct strings strings_of(const char *const *texts, size_t count)
{
    struct strings list = {0};
    for (size_t i = 0; i < count; i++)
        strings_add(&list, texts[i]);
    return list;
}

struct strings strings_split(const char *text, const char *separators)
{
    struct strings pieces = {0};
    while (text && *(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        strings_add(&pieces, slice(text, length));
        text += length;
    }
    return pieces;
}

struct strings strings_in(const UT_string *bytes)
{
    struct strings list = {0};
    for (size_t at = 0; bytes && at < utstring_len(bytes); at += strlen(strings_last(list)) + 1)
        strings_add(&list, utstring_body(bytes) + at);
    return list;
}

struct strings strings_concat(struct strings first, struct strings second)
{
    strings_extend(&first, second);
    return first;
}

struct strings strings_wrapped(const char *before, struct strings list, const char *after)
{
    struct strings wrapped = {0};
    EACH_STRING (text, list)
        strings_add(&wrapped, format("%s%s%s", before, text, after));
    return wrapped;
}

struct strings strings_mapped(struct strings list, const char *(*function)(const char *))
{
    struct strings results = {0};
    EACH_STRING (text, list)
        strings_add(&results, function(text));
    return results;
}

struct strings strings_after(struct strings list, size_t count)
{
    return count < list.count ? (struct strings){list.at + count, list.count - count} : NO_STRINGS;
}

const char *strings_last(struct strings list)
{
    return list.count ? list.at[list.count - 1] : NULL;
}

/* Each slot of a block is written once, and no block is freed. The slot after a list is taken if another list
   has grown into it, or if it is the block's end mark; then this list moves. */
void strings_add(struct strings *list, const char *text)
{
    if (!text)
        return;
    const char **slots = (const char **)list->at;
    if (!slots || slots[list->count]) {
        size_t room = list->count * 2 + 2;
        slots = allocate((room + 1) * sizeof *slots);
        slots[room] = "";
        for (size_t i = 0; list->at && i < list->count; i++)
            slots[i] = list->at[i];
    }
    slots[list->count++] = text;
    list->at = slots;
}

void strings_add_once(struct strings *list, const char *text)
{
    if (!strings_contain(*list, text))
        strings_add(list, text);
}

void strings_extend(struct strings *list, struct strings more)
{
    EACH_STRING (text, more)
        strings_add(list, text);
}

bool strings_contain(struct strings list, const char *text)
{
    EACH_STRING (element, list)
        if (equal(element, text))
            return true;
    return false;
}

const char *strings_join(struct strings list, const char *separator)
{
    UT_string *joined = buffer_new();
    for (size_t i = 0; i < list.count; i++) {
        buffer_add(joined, i ? separator : "");
        buffer_add(joined, list.at[i]);
    }
    return utstring_body(joined);
}

static struct table *find_entry(struct table *table, const char *key)
{
    struct table *entry = NULL;
    if (key)
        HASH_FIND_STR(table, key, entry);
    return entry;
}

bool table_add(struct table **table, const char *key, void *value)
{
    if (!key || find_entry(*table, key))
        return false;
    struct table *entry = BOXED(struct table, .key = key, .value = value);
    HASH_ADD_KEYPTR(hh, *table, key, strlen(key), entry);
    return true;
}

void table_put(struct table **table, const char *key, void *value)
{
    if (!table_add(table, key, value) && key)
        find_entry(*table, key)->value = value;
}

bool table_has(struct table *table, const char *key)
{
    return find_entry(table, key) != NULL;
}

void *table_get(struct table *table, const char *key)
{
    struct table *entry = find_entry(table, key);
    return entry ? entry->value : NULL;
}

struct strings table_keys(const struct table *table)
{
    struct strings keys = {0};
    EACH_ENTRY (entry, table)
        strings_add(&keys, entry->key);
    return keys;
}

bool matches_any(const char *text, struct strings patterns)
{
    EACH_STRING (pattern, patterns)
        if (fnmatch(pattern, text, 0) == 0)
            return true;
    return false;
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

struct strings strings_sorted(struct strings list)
{
    const char **copy = allocate((list.count + 1) * sizeof *copy);
    for (size_t i = 0; i < list.count; i++)
        copy[i] = list.at[i];
    qsort((void *)copy, list.count, sizeof *copy, by_bytes);
    return strings_of(copy, list.count);
}

const char *some_of(struct strings names)
{
    enum { MOST = 4 };
    if (names.count <= MOST + 1)
        return strings_join(names, ", ");
    return format("%s and %zu more", strings_join((struct strings){names.at, MOST}, ", "),
                  names.count - MOST);
}
