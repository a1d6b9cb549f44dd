#include "store/parts.h"

#include "target/rules.h"

#define REMEDY "delete it, and fetch again"

static const struct field fields[] = {
    {"format", FIELD_NUMBER, offsetof(struct fetched, format)},
    {"target", FIELD_TEXT, offsetof(struct fetched, target)},
    {"cuda", FIELD_VERSION, offsetof(struct fetched, cuda)},
    {"installed-toolkit", FIELD_TEXT, offsetof(struct fetched, installed_toolkit)},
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
        !(part->problem || (is_plain_name(part->folder) && part->packages.count)))
        fail("%s: the part is incomplete or damaged\n  fix: " REMEDY, record->place);
    EACH_STRING (package, part->packages)
        if (strings_split(package, " ").count != 4 || !made_of(package, NAME_ALPHABET "! "))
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
    EACH (const struct record, record, records->next) {
        struct part *part = part_read(record);
        if (!part->request || part->problem)
            fail_incomplete(path);
        LL_APPEND(fetched->parts, part);
    }
    return fetched;
}

const char *fetched_text(const struct fetched *fetched)
{
    struct strings records = STRINGS(record_text(fields, fetched));
    /* A package on each line, for the diffs of lock files. */
    EACH (const struct part, part, fetched->parts) {
        struct part head = *part;
        head.packages = NO_STRINGS;
        strings_add(&records, format("%spackages:\n%s", record_text(part_fields, &head),
                                     strings_join(strings_wrapped("- \"", part->packages, "\"\n"), "")));
    }
    return format("# Written by nvcc-cross --cross-fetch.\n%s", strings_join(records, "---\n"));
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
