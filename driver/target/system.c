#include "target/system.h"

#include "base/diag.h"
#include "base/version.h"

#define AT(member) offsetof(struct system, member)

const struct field system_fields[] = {
    {"system", FIELD_TEXT, AT(name)},
    {"extends", FIELD_TEXT, AT(extends)},
    {"description", FIELD_TEXT, AT(description)},
    {"boards", FIELD_LIST, AT(boards)},
    {"l4t", FIELD_LIST, AT(l4t)},
    {"os-release", FIELD_LIST, AT(os_release)},
    {"codename", FIELD_TEXT, AT(codename)},
    {"symbol-versions", FIELD_GROWING_LIST, AT(symbol_versions)},
    {"gcc", FIELD_VERSION, AT(gcc)},
    {"cuda", FIELD_VERSION, AT(cuda)},
    {"driver", FIELD_VERSION, AT(driver)},
    {"cudnn", FIELD_VERSION, AT(cudnn)},
    {"tensorrt", FIELD_VERSION, AT(tensorrt)},
    {"python", FIELD_VERSION, AT(python)},
    {0},
};

const char *symbol_version_family(const char *version)
{
    const char *number = strrchr(version, '_');
    return number && made_of(number + 1, DIGITS ".") ? slice(version, (size_t)(number + 1 - version)) : NULL;
}

struct strings symbol_versions_merged(struct strings older, struct strings newer)
{
    struct table *families = NULL;
    struct strings all = strings_concat(older, newer);
    for (size_t i = all.count; i--;)
        table_add(&families, symbol_version_family(all.at[i]), (void *)all.at[i]);
    struct strings merged = {0};
    EACH_STRING (version, all)
        strings_add_once(&merged, table_get(families, symbol_version_family(version)));
    return merged;
}

void system_apply(const struct record *record, struct system *system)
{
    record_apply(record, system_fields, system);
    if (!system->name)
        fail("%s: the system has no name; add 'system: my-os'", record->place);
    EACH_STRING (version, system->symbol_versions)
        if (!symbol_version_family(version))
            fail("%s: '%s' is no symbol version; write it like GLIBC_2.35",
                 record_entry(record, "symbol-versions")->place, version);
    EACH_STRING (release, system->l4t)
        if (!made_of(release, DIGITS ".") || strings_split(release, ".").count != 2)
            fail("%s: '%s' is no L4T release; write it like 36.4", record_entry(record, "l4t")->place,
                 release);
}

void system_complete(struct system *system)
{
    system->extends = NULL;
    system->description = system->description ? system->description : system->name;
    system->driver = system->driver ? system->driver : system->cuda;
    system->symbol_versions = symbol_versions_merged(system->symbol_versions, NO_STRINGS);
}

bool system_is_for(const struct system *system, const struct target *target)
{
    EACH_STRING (board, system->boards)
        if (strings_contain(target->lineage, board))
            return true;
    return false;
}

int system_glibc(const struct system *system)
{
    EACH_STRING (version, system->symbol_versions)
        if (equal(symbol_version_family(version), "GLIBC_"))
            return version_parse(after_prefix(version, "GLIBC_"));
    return 0;
}

int system_version_of(const struct system *system, const char *key)
{
    const struct field *field = field_named(system_fields, key);
    return field && field->type == FIELD_VERSION ? *(const int *)((const char *)system + field->offset) : 0;
}

static const char *fact(const char *name, int version)
{
    return version ? format("%s %s", name, version_text(version)) : NULL;
}

const char *system_facts(const struct system *system)
{
    return strings_join(
        STRINGS(fact("glibc", system_glibc(system)), fact("CUDA", system->cuda),
                fact("a driver for CUDA", system->driver == system->cuda ? 0 : system->driver)),
        ", ");
}
