#include "probe/sources.h"

struct search {
    struct strings names, directories;
    struct strings included, asked_about;
    struct table *files;  /* to read, by their identity */
    struct table *sought; /* the names that were looked for in `directories` */
};

/* The name in <…> or "…" at the start of the text, or null. */
static const char *header_name(const char *text)
{
    size_t length = *text == '<' || *text == '"' ? strcspn(text + 1, ">\"\n") : 0;
    return length ? slice(text + 1, length) : NULL;
}

static bool add_file(struct search *search, const char *path)
{
    if (!is_file(path))
        return false;
    table_add(&search->files, file_identity(path), (void *)path);
    return true;
}

static void follow(struct search *search, const char *includer, const char *name, bool is_quoted)
{
    if (!is_quoted && !strpbrk(name, "./")) /* the C++ library's */
        return;
    if ((*name == '/' && add_file(search, name)) ||
        (is_quoted && add_file(search, format("%s/%s", directory_of(includer), name))) ||
        !table_add(&search->sought, name, NULL))
        return;
    EACH_STRING (directory, search->directories)
        if (add_file(search, format("%s/%s", directory, name)))
            return;
    if (strings_contain(search->names, name))
        strings_add(&search->included, name);
}

static void read_includes(struct search *search, const char *path)
{
    UT_string *content = read_file(path, 64 * MEBIBYTE);
    if (!content)
        return;
    const char *text = utstring_body(content);
    for (const char *word = text; (word = strstr(word, "include")); word++) {
        const char *before = word;
        while (before > text && strchr(" \t", before[-1]))
            before--;
        const char *rest = word + strlen("include");
        rest += strspn(rest, " \t(");
        const char *name = before > text && strchr("#_", before[-1]) ? header_name(rest) : NULL;
        if (name && before[-1] == '#')
            follow(search, path, name, *rest == '"');
        else if (name && strings_contain(search->names, name))
            strings_add_once(&search->asked_about, name);
    }
    utstring_done(content); /* a large project has thousands */
}

static struct search search_for(struct strings names, struct strings files, struct strings directories)
{
    struct search search = {.names = names, .directories = directories};
    EACH_STRING (file, files)
        follow(&search, "./", file, true);
    EACH_ENTRY (file, search.files)
        read_includes(&search, file->value);
    return search;
}

struct strings files_reached(struct strings files, struct strings directories)
{
    struct strings paths = {0};
    EACH_ENTRY (file, search_for(NO_STRINGS, files, directories).files)
        strings_add(&paths, file->value);
    return paths;
}

struct strings includes_among(struct strings names, struct strings files, struct strings directories)
{
    struct search search = search_for(names, files, directories);
    struct strings needed = {0};
    EACH_STRING (name, search.included)
        strings_add(&needed, strings_contain(search.asked_about, name) ? NULL : name);
    return needed;
}
