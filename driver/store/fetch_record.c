#include "store/parts.h"
#include "target/repository.h"
#include "target/rules.h"

#define NOTICE "# Written by nvcc-cross --cross-fetch.\n"
#define REMEDY "delete it, and fetch again"

static const struct field fields[] = {
    {"format", FIELD_NUMBER, offsetof(struct fetched, format)},
    {"target", FIELD_TEXT, offsetof(struct fetched, target)},
    {"cuda", FIELD_VERSION, offsetof(struct fetched, cuda)},
    {"installed-toolkit", FIELD_TEXT, offsetof(struct fetched, installed_toolkit)},
    {"clients", FIELD_LIST, offsetof(struct fetched, clients)},
    {0},
};

static const struct field part_fields[] = {
    {"part", FIELD_TEXT, offsetof(struct part, name)},
    {"request", FIELD_TEXT, offsetof(struct part, request)},
    {"folder", FIELD_TEXT, offsetof(struct part, folder)},
    {"path", FIELD_TEXT, offsetof(struct part, path)},
    {"packages", FIELD_LIST, offsetof(struct part, packages)},
    {"problem", FIELD_TEXT, offsetof(struct part, problem)},
    {0},
};

static bool is_plain_name(const char *text)
{
    return text && made_of(text, NAME_ALPHABET) && *text != '.';
}

struct part *part_read(const struct record *record)
{
    struct part *part = NEW(struct part);
    record_apply(record, part_fields, part);
    if (!is_plain_name(part->name) ||
        !(part->problem ||
          (is_plain_name(part->folder) && (part->packages.count || equal(part->name, "sysroot")))))
        fail("%s: the part is incomplete or damaged\n  fix: " REMEDY, record->place);
    EACH_STRING (package, part->packages)
        if (strings_split(package, " ").count != 4 || !made_of(package, NAME_ALPHABET "!:~ ") ||
            *package == '-')
            fail("%s: '%s' is no package with its version, build and hash\n  fix: " REMEDY, record->place,
                 package);
    return part;
}

static _Noreturn void fail_incomplete(const char *path)
{
    fail("%s is no whole record of a fetch\n  fix: if --cross-fetch wrote it, " REMEDY, path);
}

struct fetched *fetched_read(const char *path)
{
    const struct record *records = records_read(path, "record of a fetch");
    struct fetched *fetched = NEW(struct fetched);
    if (records_have_format(records, path, FETCHED_FORMAT))
        record_apply(records, fields, fetched);
    if (!fetched->target || !fetched->cuda)
        fail_incomplete(path);
    EACH_STRING (client, fetched->clients)
        if (!made_of(client, NAME_ALPHABET "=") || !strstr(client, "==") || *client == '-')
            fail("%s: '%s' is no client with its version\n  fix: " REMEDY, path, client);
    EACH (const struct record, record, records->next) {
        struct part *part = part_read(record);
        if (!part->request || part->problem)
            fail_incomplete(path);
        if (equal(part->name, "sysroot"))
            package_names_check(strings_split(part->request, " "), record->place);
        LL_APPEND(fetched->parts, part);
    }
    return fetched;
}

/* A package on each line, for the diffs of lock files. */
static const char *part_text(const struct part *part)
{
    struct part head = *part;
    head.packages = NO_STRINGS;
    return format("%s%s%s", record_text(part_fields, &head), part->packages.count ? "packages:\n" : "",
                  strings_join(strings_wrapped("- \"", part->packages, "\"\n"), ""));
}

const char *fetched_text(const struct fetched *fetched)
{
    struct fetched head = *fetched;
    struct strings parts = {0};
    head.format = fetched->clients.count ? FETCHED_FORMAT : 1;
    EACH (const struct part, part, fetched->parts) {
        if (is_one_of(part->name, SYSROOT_PARTS) || starts_with(part->request, "debs"))
            head.format = FETCHED_FORMAT;
        strings_add(&parts, part_text(part));
    }
    return format(NOTICE "%s",
                  strings_join(strings_concat(STRINGS(record_text(fields, &head)), parts), "---\n"));
}

struct part *part_file_read(const char *path)
{
    const struct record *records = is_file(path) ? records_read(path, "record of a fetch") : NULL;
    if (records && (!records_have_format(records, path, FETCHED_FORMAT) || !records->next))
        fail_incomplete(path);
    return records ? part_read(records->next) : NULL;
}

const char *part_file_text(const struct part *part)
{
    return format(NOTICE "format: %d\n---\n%s", FETCHED_FORMAT, part_text(part));
}

struct part *fetched_part(const struct fetched *fetched, const char *name)
{
    if (!fetched)
        return NULL;
    EACH (struct part, part, fetched->parts)
        if (equal(part->name, name))
            return part;
    return NULL;
}
