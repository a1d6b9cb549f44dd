#include "target/catalogue.h"

#include <fnmatch.h>

#define AT(member) offsetof(struct library, member)

static const struct field fields[] = {
    {"library", FIELD_TEXT, AT(name)},
    {"title", FIELD_TEXT, AT(title)},
    {"part", FIELD_TEXT, AT(part)},
    {"comes-with", FIELD_TEXT, AT(comes_with)},
    {"fetch-omits", FIELD_TEXT, AT(fetch_omits)},
    {"files", FIELD_LIST, AT(files)},
    {"headers", FIELD_LIST, AT(headers)},
    {"except", FIELD_LIST, AT(except)},
    {"symbols", FIELD_LIST, AT(symbols)},
    {"sonames", FIELD_LIST, AT(sonames)},
    {"needs", FIELD_LIST, AT(needs)},
    {"moved-headers", FIELD_LIST, AT(moved_headers)},
    {"board-packages", FIELD_LIST, AT(board_packages)},
    {"in-wheels", FIELD_LIST, AT(in_wheels)},
    {"newest", FIELD_NUMBER, AT(newest)},
    {"absent-from", FIELD_VERSION, AT(absent_from)},
    {"absent-until", FIELD_VERSION, AT(absent_until)},
    {"absent-because", FIELD_TEXT, AT(absent_because)},
    {"successors", FIELD_LIST, AT(successors)},
    {"callers-must", FIELD_TEXT, AT(callers_must)},
    {0},
};

static struct library *libraries;
static const struct library *unlisted;
static struct record *recipes;

static void check_words(const struct record *record, struct strings items, size_t count)
{
    EACH_STRING (item, items)
        if (strings_split(item, " ").count != count)
            fail("%s: '%s' must be %zu words", record->place, item, count);
}

/* Takes the library's own keys out of the record. What is left is its recipe. */
static struct library *take_library(struct record *record)
{
    struct record own = {.place = record->place};
    for (struct record_entry **link = &record->entries, *entry; (entry = *link);) {
        if (!field_named(fields, entry->key)) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        LL_PREPEND(own.entries, entry);
    }
    struct library *library = BOXED(struct library, .comes_with = "toolkit");
    record_apply(&own, fields, library);
    if (!is_one_of(library->comes_with, "toolkit driver nothing unknown"))
        fail("%s: 'comes-with' must be toolkit, driver or nothing", record->place);
    check_words(record, strings_concat(library->sonames, library->board_packages), 3);
    check_words(record, strings_concat(library->moved_headers, library->needs), 2);
    library->title = library->title ? library->title : library->name;
    library->part = library->part ? library->part : library->name;
    library->files = record_entry(&own, "files") ? library->files : STRINGS(library->name);
    if (record->entries)
        record->entries = BOXED(struct record_entry, "recipe", record->place, STRINGS(library->name),
                                .next = record->entries);
    return library;
}

const struct library *catalogue(void)
{
    if (libraries)
        return libraries;
    EACH (struct record, record,
          records_read(shipped_path("rules/libraries/catalogue.yaml"), "installed file")) {
        struct library *library = record_entry(record, "library") ? take_library(record) : NULL;
        struct record *recipe = COPY(struct record, record);
        if (recipe->entries)
            DL_APPEND(recipes, recipe);
        if (library && equal(library->comes_with, "unknown"))
            unlisted = library;
        else if (library)
            LL_APPEND(libraries, library);
    }
    return libraries;
}

struct strings catalogue_names(void)
{
    struct strings names = {0};
    EACH (const struct library, library, catalogue())
        strings_add(&names, library->name);
    return names;
}

const struct record *catalogue_recipes(void)
{
    catalogue();
    return recipes;
}

static bool is_among(const char *name, struct strings patterns)
{
    EACH_STRING (pattern, patterns)
        if (*pattern == *name && fnmatch(pattern, name, 0) == 0)
            return true;
    return false;
}

static const char *without_static(const char *name)
{
    return ends_with(name, "_static") ? slice(name, strlen(name) - strlen("_static")) : name;
}

const struct library *library_named(const char *name)
{
    if (!name)
        return NULL;
    name = without_static(name);
    EACH (const struct library, library, catalogue())
        if (is_among(name, library->files))
            return library;
    return NULL;
}

bool is_toolkit_library(const char *name)
{
    const struct library *library = library_named(name);
    return library && !equal(library->comes_with, "nothing");
}

bool is_driver_library(const char *name)
{
    const struct library *library = library_named(name);
    return library && equal(library->comes_with, "driver");
}

const char *library_needed_by(const char *name)
{
    const struct library *library = library_named(name);
    if (library)
        EACH_STRING (row, library->needs)
            if (is_one_of(name, slice(row, strcspn(row, " "))))
                return after_marker(row, " ");
    return NULL;
}

const char *part_of_library(const char *name)
{
    const struct library *library = library_named(name);
    /* Only the runtime is fetched with its static library. */
    return library && (!ends_with(name, "_static") || equal(library->part, "runtime")) ? library->part : name;
}

const struct library *library_absent_in(int cuda, const char *name)
{
    const struct library *library = library_named(name);
    bool is_absent = library && library->absent_because &&
                     equal(library->files.at[0], without_static(name)) && cuda >= library->absent_from &&
                     (!library->absent_until || cuda <= library->absent_until);
    return is_absent ? library : NULL;
}

bool library_has_symbol(const char *name, const char *symbol)
{
    const struct library *library = library_named(name);
    return library && library->symbols.count ? is_among(symbol, library->symbols)
                                             : starts_with(symbol, without_static(name));
}

bool is_named_like_nvidias_library(const char *name)
{
    return library_named(name) ||
           (name && unlisted && is_among(name, unlisted->files) && !is_among(name, unlisted->except));
}

bool is_named_like_nvidias_header(const char *name)
{
    EACH (const struct library, library, catalogue())
        if (is_among(name, library->headers))
            return true;
    return unlisted && is_among(name, unlisted->headers) && !is_among(name, unlisted->except);
}

/* A number without a minor one stands for all of that major release. */
static int last_of(const char *number)
{
    return version_parse(number) + (strchr(number, '.') ? 0 : 999);
}

struct releases releases_with(const char *soname)
{
    const char *number = after_marker(soname, ".so.");
    if (!number || !is_toolkit_library(library_name(soname)))
        return (struct releases){0};
    EACH_STRING (row, library_named(library_name(soname))->sonames) {
        struct strings words = strings_split(row, " ");
        if (equal(words.at[0], number))
            return (struct releases){version_parse(words.at[1]), last_of(words.at[2])};
    }
    /* The driver's libraries, cuFile and NVTX count on their own. */
    if (version_parse(number) < VERSION(5, 0))
        return (struct releases){0};
    return (struct releases){version_parse(number), last_of(number)};
}

const char *library_name(const char *path)
{
    const char *name = after_prefix(base_name(path), "lib");
    if (!name)
        return NULL;
    const char *versioned = strstr(name, ".so.");
    if (versioned)
        return slice(name, (size_t)(versioned - name));
    return is_one_of(suffix_of(name), ".a .so") ? without_suffix(name) : NULL;
}

const char *library_package(const char *name, int cuda)
{
    return cuda ? replace_all(replace_all(name, "X", format("%d", VERSION_MAJOR(cuda))), "Y",
                              format("%d", VERSION_MINOR(cuda)))
                : name;
}
