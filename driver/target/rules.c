#include "target/rules.h"

#include "base/diag.h"
#include "base/paths.h"
#include "base/spelling.h"

#define NAME_ALPHABET ALPHANUMERIC "-_.+"

enum { LONGEST_CHAIN = 32 };

static const char *entry_place(const struct record *record, const char *key)
{
    return record_entry(record, key)->place;
}

static const char *beside(const char *rule_file, const char *path)
{
    return *path == '/' ? path : absolute_path(format("%s/%s", directory_of(rule_file), path));
}

static void locate_paths(struct record_entry *entry, const char *rule_file)
{
    if (equal(entry->key, "sysroot"))
        entry->values = STRINGS(beside(rule_file, entry->values.at[0]));
    if (!equal(entry->key, "shims"))
        return;
    struct strings located = {0};
    EACH_STRING (shim, entry->values) {
        bool is_shipped = !strchr(shim, '/') && is_directory(shim_directory(shim));
        strings_add(&located, is_shipped ? shim : beside(rule_file, shim));
        if (!is_shipped && !is_directory(strings_last(located)))
            fail("%s: the shim %s is no directory; name a folder of headers beside the rule file, or one of "
                 "%s",
                 entry->place, strings_last(located),
                 strings_join(directory_names(shim_directory("")), ", "));
    }
    entry->values = located;
}

static void check_host_flag(const struct record *record, const char *flag)
{
    const char *place = entry_place(record, "host-flags");
    if (is_one_of(flag, "--sysroot* --target* -target"))
        fail("%s: %s is no ordinary flag; use the key 'sysroot' or 'triple'", place, flag);
    if (is_one_of(flag, "-Wl -Wa -Wp"))
        fail("%s: YAML split a flag at its commas; quote it, as in [\"%s,x\"]", place, flag);
    if (strstr(flag, " -"))
        fail("%s: '%s' is several flags; put commas between them", place, flag);
}

/* Returns the rule's name. */
static const char *check_record(const struct record *record)
{
    struct target alone = {0};
    record_apply(record, target_fields, &alone);
    if (!alone.name)
        fail("%s: the rule has no name; add 'name: my-board'", record->place);
    if (!made_of(alone.name, NAME_ALPHABET))
        fail("%s: the name '%s' may hold only letters, digits and - _ . +", entry_place(record, "name"),
             alone.name);
    if (alone.backend && !is_one_of(alone.backend, "nvcc clang"))
        fail("%s: 'backend' must be nvcc or clang, not '%s'", entry_place(record, "backend"), alone.backend);
    if (alone.triple && !equal(alone.triple, "native") && !triple_can_run_cuda(alone.triple))
        fail("%s: '%s' is no triple of a Linux, Android or QNX system that can run CUDA; write it like "
             "aarch64-linux-gnu",
             entry_place(record, "triple"), alone.triple);
    EACH_STRING (flag, alone.host_flags)
        check_host_flag(record, flag);
    return alone.name;
}

void rules_add(struct rules *rules, struct record *records, const char *path)
{
    for (struct record *record = records, *next; record; record = next) {
        next = record->next;
        const char *name = check_record(record);
        EACH (struct record_entry, entry, record->entries)
            locate_paths(entry, path);
        struct record *layers = table_get(rules->layers, name);
        DL_APPEND(layers, record);
        table_add(&rules->layers, name, layers);
    }
}

/* The shipped rule of that name, if any, followed by the user's. */
static struct record *layers_of(const struct rules *rules, const char *name)
{
    const char *path = shipped_path(format("rules/%s.yaml", name));
    struct record *shipped =
        made_of(name, NAME_ALPHABET) && is_file(path) ? records_read(path, "rule") : NULL;
    struct record *own = table_get(rules->layers, name);
    if (shipped)
        shipped->next = own;
    return shipped ? shipped : own;
}

struct strings rules_names(const struct rules *rules)
{
    struct strings shipped = {0};
    EACH_STRING (file, directory_names(shipped_path("rules")))
        if (ends_with(file, ".yaml"))
            strings_add(&shipped, without_suffix(file));
    if (!shipped.count)
        fail("no rules in %s; keep bin/ and share/ of the installed tree together", shipped_path("rules"));
    struct strings names = shipped;
    EACH_ENTRY (entry, rules->layers)
        if (!strings_contain(shipped, entry->key))
            strings_add(&names, entry->key);
    return names;
}

/* An Android target takes its API level at the end of its name. Returns the name without it. */
static const char *split_api_level(const struct rules *rules, const char *name, int *level)
{
    size_t length = strlen(name);
    while (length && strchr(DIGITS, name[length - 1]))
        length--;
    if (!strstr(name, "android") || !name[length] || layers_of(rules, name))
        return name;
    *level = leading_number(name + length);
    return slice(name, length);
}

bool rules_know(const struct rules *rules, const char *name)
{
    int level = 0;
    return layers_of(rules, split_api_level(rules, name, &level)) != NULL;
}

/* Applies the ancestors first. `chain` holds the names on the way here, and `place` who asked for `name`. */
static const char *inherit(const struct rules *rules, const char *name, const char *place,
                           struct strings *chain, struct target *target)
{
    int level = 0;
    const struct record *layers = layers_of(rules, split_api_level(rules, name, &level));
    if (!layers)
        fail("%sunknown target '%s'%s (--cross-list shows them all)", place ? format("%s: ", place) : "",
             name,
             suggestion(is_one_of(name, "aarch64 arm64") ? "aarch64-linux-gnu" : name, rules_names(rules)));
    bool is_cycle = strings_contain(*chain, name);
    strings_add(chain, name);
    if (is_cycle || chain->count > LONGEST_CHAIN)
        fail("%s: 'extends' %s: %s", place,
             is_cycle ? "forms a cycle" : format("passes the limit of %d levels", LONGEST_CHAIN),
             strings_join(*chain, " -> "));

    const struct record_entry *parent = NULL;
    EACH (const struct record, layer, layers)
        parent = record_entry(layer, "extends") ? record_entry(layer, "extends") : parent;
    if (parent)
        inherit(rules, parent->values.at[0], parent->place, chain, target);
    target->description = NULL;
    EACH (const struct record, layer, layers) {
        record_apply(layer, target_fields, target);
        place = layer->place;
    }
    target->api_level = level ? level : target->api_level;
    return place;
}

const struct target *rules_target(const struct rules *rules, const char *name)
{
    struct target *target = NEW(struct target);
    const char *place = inherit(rules, name, NULL, NEW(struct strings), target);
    target->name = name;
    target->extends = NULL;
    target_complete(target, place);
    return target;
}

const struct target *rules_target_for(const struct rules *rules, struct platform platform)
{
    if (platform_equal(platform, build_platform()))
        return rules_target(rules, "native");
    EACH_STRING (name, rules_names(rules)) {
        const struct target *target = rules_target(rules, name);
        if (!target->gpu.number && target_accepts(target, platform))
            return target;
    }
    return NULL;
}

struct rules *rules_load(struct strings files)
{
    struct rules *rules = NEW(struct rules);
    struct strings paths = {0};
    const char *directory = xdg_directory("XDG_CONFIG_HOME", ".config");
    EACH_STRING (name, directory ? directory_names(directory) : paths)
        if (*name != '.' && is_one_of(suffix_of(name), ".yaml .yml"))
            strings_add(&paths, format("%s/%s", directory, name));
    EACH_STRING (path, strings_concat(paths, files))
        rules_add(rules, records_read(path, "rule file"), path);
    /* A broken rule is reported at once, not on the day that it is first used. */
    EACH_ENTRY (entry, rules->layers)
        rules_target(rules, entry->key);
    return rules;
}
