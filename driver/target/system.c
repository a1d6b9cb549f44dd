#include "target/system.h"

#include "base/suggestions.h"
#include "target/repository.h"

#define AT(member) offsetof(struct system, member)

const struct field system_fields[] = {
    {"system", FIELD_TEXT, AT(name)},
    {"extends", FIELD_TEXT, AT(extends)},
    {"description", FIELD_TEXT, AT(description)},
    {"boards", FIELD_LIST, AT(boards)},
    {"l4t", FIELD_LIST, AT(l4t)},
    {"os-release", FIELD_LIST, AT(os_release)},
    {"codename", FIELD_TEXT, AT(codename)},
    {"repositories", FIELD_GROWING_LIST, AT(repositories)},
    {"packages", FIELD_GROWING_LIST, AT(packages)},
    {"marker-files", FIELD_GROWING_LIST, AT(marker_files)},
    {"split-folders", FIELD_LIST, AT(split_folders)},
    {"symbol-versions", FIELD_GROWING_LIST, AT(symbol_versions)},
    {"gcc", FIELD_VERSION, AT(gcc)},
    {"cuda", FIELD_VERSION, AT(cuda)},
    {"driver", FIELD_VERSION, AT(driver)},
    {"cudnn", FIELD_VERSION, AT(cudnn)},
    {"tensorrt", FIELD_VERSION, AT(tensorrt)},
    {"python", FIELD_VERSION, AT(python)},
    {"python-release", FIELD_TEXT, AT(python_release)},
    {"without", FIELD_LIST, AT(without)},
    {"glibc", FIELD_VERSION, AT(glibc)},
    {"arm64-page-size", FIELD_NUMBER, AT(arm64_page_size)},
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
        fail("%s: the system has no name\n  fix: add 'system: my-os'", record->place);
    EACH_STRING (version, system->symbol_versions)
        if (!symbol_version_family(version))
            fail("%s: '%s' is no symbol version\n  fix: write it like GLIBC_2.35",
                 record_entry(record, "symbol-versions")->place, version);
    if (record_entry(record, "packages"))
        package_names_check(system->packages, record_entry(record, "packages")->place);
    EACH_STRING (release, system->l4t)
        if (!made_of(release, DIGITS ".") || strings_split(release, ".").count != 2)
            fail("%s: '%s' is no L4T release\n  fix: write it like 36.4", record_entry(record, "l4t")->place,
                 release);
}

void system_complete(struct system *system)
{
    system->extends = NULL;
    system->description = system->description ? system->description : system->name;
    system->driver = system->driver ? system->driver : system->cuda;
    system->symbol_versions = symbol_versions_merged(system->symbol_versions, NO_STRINGS);
}

struct system system_for_builds(const struct system *system)
{
    struct system copy = *system;
    copy.repositories = copy.packages = copy.marker_files = copy.split_folders = NO_STRINGS;
    return copy;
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

int system_glibc_release(const struct system *system)
{
    return system->glibc ? system->glibc : system_glibc(system);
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
        STRINGS(fact("glibc", system_glibc_release(system)), fact("CUDA", system->cuda),
                fact("a driver for CUDA", system->driver == system->cuda ? 0 : system->driver)),
        ", ");
}

static const char *newer(const char *name, const char *other)
{
    return !name || strverscmp(other, name) > 0 ? other : name;
}

static const char *name_listing(struct rule_set *set, const char *key, const char *value)
{
    const char *found = NULL;
    EACH_STRING (name, rule_set_names(set)) {
        const struct record_entry *entry = layers_entry(rule_set_layers(set, name), key);
        if (!entry)
            continue;
        EACH_STRING (listed, entry->values)
            if (equal(listed, value) || starts_with(listed, format("%s.", value)))
                found = newer(found, name);
    }
    return found;
}

/* jp6 is the newest jp6.x, and jp6.2.1 is jp6.2. */
static const char *full_name(struct rule_set *set, const char *given)
{
    const struct record_entry *exact = layers_entry(rule_set_layers(set, given), "system");
    if (exact)
        return exact->values.at[0];
    struct strings parts = strings_split(given, ".");
    if (parts.count == 3 && made_of(parts.at[2], DIGITS))
        return full_name(set, format("%s.%s", parts.at[0], parts.at[1]));
    if (*given && strchr("rR", *given) && leading_number(given + 1))
        return name_listing(set, "l4t", given + 1);
    const char *found = NULL;
    EACH_STRING (name, rule_set_names(set)) {
        const char *minor = after_prefix(name, format("%s.", given));
        found = minor && made_of(minor, DIGITS) ? newer(found, name) : found;
    }
    return found;
}

static _Noreturn void fail_unknown(struct rule_set *set, const char *given, const char *place)
{
    struct strings names = rule_set_names(set);
    const char *number = given + strcspn(given, DIGITS);
    const char *meant = strncasecmp(given, "jetpack", 7) == 0 ? full_name(set, format("jp%s", number)) : NULL;
    fail("%sunknown system '%s'%s (--cross-list shows them all)", place ? format("%s: ", place) : "", given,
         suggestion(meant ? meant : given, names));
}

/* Applies the ancestors first. Returns the full name. */
static const char *inherit(struct rule_set *set, const char *given, const char *place, struct strings *chain,
                           struct system *system)
{
    const char *name = full_name(set, given);
    if (!name)
        fail_unknown(set, given, place);
    chain_add(chain, name, place);
    const struct record *layers = rule_set_layers(set, name);
    const struct record_entry *parent = layers_entry(layers, "extends");
    if (parent)
        inherit(set, parent->values.at[0], parent->place, chain, system);
    system->description = NULL;
    EACH (const struct record, layer, layers)
        system_apply(layer, system);
    return name;
}

struct system *system_named(struct rule_set *set, const char *name, const char *place)
{
    struct system *system = NEW(struct system);
    system->name = inherit(set, name, place, NEW(struct strings), system);
    system_complete(system);
    return system;
}

struct system *system_for(struct rule_set *set, const struct target *target, const char *name,
                          const char *place)
{
    struct system *system = system_named(set, name, place);
    const char *at = place ? format("%s: ", place) : "";
    if (target->platform.os != OS_GLIBC)
        fail("%s%s has glibc, but %s is %s\n  fix: name the target without a system", at, system->description,
             target->name, platform_text(target->platform));
    if (!system->boards.count || system_is_for(system, target))
        return system;
    const struct system *own = systems_of(set, target);
    fail("%s%s is for %s, not for %s\n  fix: name %s%sa distribution such as ubuntu22.04", at,
         system->description, strings_join(system->boards, ", "), target->name, systems_names(own),
         own ? " or " : "");
}

struct system *system_listing(struct rule_set *set, const char *key, const char *value)
{
    const char *name = name_listing(set, key, value);
    return name ? system_named(set, name, NULL) : NULL;
}

static int by_age(const struct system *a, const struct system *b)
{
    return a->cuda != b->cuda ? a->cuda - b->cuda : strverscmp(a->name, b->name);
}

struct system *systems_of(struct rule_set *set, const struct target *board)
{
    struct system *systems = NULL;
    EACH_STRING (name, rule_set_names(set)) {
        struct system *system = system_named(set, name, NULL);
        if (!board || system_is_for(system, board))
            LL_INSERT_INORDER(systems, system, by_age);
    }
    return systems;
}

const char *systems_names(const struct system *systems)
{
    struct strings names = {0};
    EACH (const struct system, system, systems)
        strings_add(&names, system->name);
    return strings_join(names, ", ");
}
