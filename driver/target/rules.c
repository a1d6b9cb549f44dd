#include "target/rules.h"

#include "base/suggestions.h"
#include "target/repository.h"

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
    if (is_one_of(entry->key, "sysroot ndk"))
        entry->values = STRINGS(beside(rule_file, entry->values.at[0]));
    if (!equal(entry->key, "shims"))
        return;
    struct strings located = {0};
    EACH_STRING (shim, entry->values) {
        bool is_shipped = !strchr(shim, '/') && is_directory(shim_directory(shim));
        strings_add(&located, is_shipped ? shim : beside(rule_file, shim));
        if (!is_shipped && !is_directory(strings_last(located)))
            fail("%s: the shim %s is no directory"
                 "\n  fix: name a folder of headers beside the rule file, or one of %s",
                 entry->place, strings_last(located),
                 strings_join(directory_names(shim_directory("")), ", "));
    }
    entry->values = located;
}

static void check_host_flag(const struct record *record, const char *flag)
{
    const char *place = entry_place(record, "host-flags");
    if (is_one_of(flag, "--sysroot* --target* -target"))
        fail("%s: %s is no ordinary flag\n  fix: use the key 'sysroot' or 'triple'", place, flag);
    if (is_one_of(flag, "-Wl -Wa -Wp"))
        fail("%s: YAML split a flag at its commas\n  fix: quote it, as in [\"%s,x\"]", place, flag);
    if (strstr(flag, " -"))
        fail("%s: '%s' is several flags\n  fix: put commas between them", place, flag);
}

static void check_record(const struct record *record)
{
    if (record_entry(record, "system"))
        fail("%s: 'system' starts the rule for a system"
             "\n  fix: for a board's own, write 'default-system'",
             entry_place(record, "system"));
    struct target alone = {0};
    record_apply(record, target_fields, &alone);
    if (!alone.name)
        fail("%s: the rule has no name\n  fix: add 'name: my-board'", record->place);
    if (alone.backend && !is_one_of(alone.backend, "nvcc clang"))
        fail("%s: 'backend' must be nvcc or clang, not '%s'", entry_place(record, "backend"), alone.backend);
    if (alone.triple && !equal(alone.triple, "native") && !triple_can_run_cuda(alone.triple))
        fail("%s: '%s' is no triple of a Linux, Android or QNX system that can run CUDA"
             "\n  fix: write it like aarch64-linux-gnu",
             entry_place(record, "triple"), alone.triple);
    EACH_STRING (cpu, alone.mcpu)
        if (*cpu == '-' || !made_of(cpu, NAME_ALPHABET))
            fail("%s: '%s' is no name of a CPU\n  fix: write it like cortex-a78ae",
                 entry_place(record, "mcpu"), cpu);
    EACH_STRING (compatible, alone.device_tree)
        if (!strchr(compatible, ',') || !made_of(compatible, NAME_ALPHABET ",*"))
            fail("%s: '%s' is no 'compatible' string\n  fix: quote each, as in [\"nvidia,tegra234\"]",
                 entry_place(record, "device-tree"), compatible);
    if (alone.packages.count)
        package_names_check(alone.packages, entry_place(record, "packages"));
    EACH_STRING (path, strings_concat(alone.copy, alone.leave_out))
        if (*path != '/' || !equal(printable(path), path) || !equal(normal_path(path), absolute_path(path)))
            fail("%s: '%s' is no full path on the board\n  fix: write it like /opt/my-sdk", record->place,
                 printable(path));
    EACH_STRING (flag, alone.host_flags)
        check_host_flag(record, flag);
}

void rules_add(struct rules *rules, struct record *records, const char *path)
{
    struct recipe *recipes = NULL;
    for (struct record *record = records, *next; record; record = next) {
        next = record->next;
        if (record_entry(record, "recipe")) {
            struct recipe *recipe = recipe_read(record);
            LL_APPEND(recipes, recipe);
            continue;
        }
        if (record_entry(record, "twins")) {
            struct twin_rule *rule = twin_rule_read(record);
            LL_PREPEND(rules->own_twins, rule);
            continue;
        }
        if (record_entry(record, "repository")) {
            repository_apply(record, NEW(struct repository));
            rule_set_add(&rules->repositories, record, "repository");
            continue;
        }
        if (record_entry(record, "system") && !record_entry(record, "name")) {
            system_apply(record, NEW(struct system));
            rule_set_add(&rules->systems, record, "system");
            continue;
        }
        check_record(record);
        EACH (struct record_entry, entry, record->entries)
            locate_paths(entry, path);
        rule_set_add(&rules->targets, record, "name");
    }
    /* A later file wins, as it does for targets. */
    LL_CONCAT(recipes, rules->own_recipes);
    rules->own_recipes = recipes;
}

const struct recipe *rules_recipes(struct rules *rules)
{
    if (!rules->recipes)
        rules->recipes = recipes_with_shipped(rules->own_recipes);
    return rules->recipes;
}

struct strings rules_names(const struct rules *rules)
{
    return rule_set_names(&rules->targets);
}

/* An Android target takes its API level at the end of its name. Returns the name without it. */
static const char *split_api_level(struct rules *rules, const char *name, int *level)
{
    size_t length = strlen(name);
    while (length && strchr(DIGITS, name[length - 1]))
        length--;
    if (!strstr(name, "android") || !name[length] || rule_set_layers(&rules->targets, name))
        return name;
    *level = leading_number(name + length);
    return slice(name, length);
}

bool rules_know(struct rules *rules, const char *name)
{
    int level = 0;
    return rule_set_layers(&rules->targets, split_api_level(rules, name, &level)) != NULL;
}

/* Several targets have "orin" or "aarch64" in their names, and people mean these. */
static const char *likely_name(struct rules *rules, const char *name)
{
    if (is_one_of(name, "aarch64 arm64"))
        return "aarch64-linux-gnu";
    const char *jetson = format("jetson-%s", name);
    return rules_know(rules, jetson) ? jetson : name;
}

/* Applies the ancestors first. `chain` holds the names on the way here, and `place` who asked for `name`. */
static const char *inherit(struct rules *rules, const char *name, const char *place, struct strings *chain,
                           struct target *target)
{
    int level = 0;
    const struct record *layers = rule_set_layers(&rules->targets, split_api_level(rules, name, &level));
    if (!layers)
        fail("%sunknown target '%s'%s (--cross-list shows them all)", place ? format("%s: ", place) : "",
             name, suggestion(likely_name(rules, name), rules_names(rules)));
    chain_add(chain, name, place);

    const struct record_entry *parent = layers_entry(layers, "extends");
    if (parent)
        inherit(rules, target_without_system(parent->values.at[0]), parent->place, chain, target);
    if (parent && strchr(parent->values.at[0], '@'))
        target->default_system = after_marker(parent->values.at[0], "@");
    target->description = NULL;
    EACH (const struct record, layer, layers) {
        record_apply(layer, target_fields, target);
        place = layer->place;
    }
    target->api_level = level ? level : target->api_level;
    return place;
}

const struct target *rules_target(struct rules *rules, const char *name)
{
    struct target *target = NEW(struct target);
    const char *place = inherit(rules, name, NULL, &target->lineage, target);
    target->name = name;
    target->extends = NULL;
    target->device_tree = NO_STRINGS;
    target_complete(target, place);
    return target;
}

const struct target *rules_target_for(struct rules *rules, struct platform platform)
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

struct rules *rules_shipped(void)
{
    return BOXED(struct rules, .targets.folder = "rules", .systems.folder = "rules/systems",
                 .repositories.folder = "rules/repositories");
}

/* A broken rule is reported at once, not on the day that it is first used. */
static void check_own(struct rules *rules)
{
    EACH_ENTRY (entry, rules->systems.own) {
        system_named(&rules->systems, entry->key, NULL);
        const struct record_entry *boards = layers_entry(entry->value, "boards");
        if (boards)
            EACH_STRING (board, boards->values)
                inherit(rules, board, boards->place, NEW(struct strings), NEW(struct target));
    }
    EACH_ENTRY (entry, rules->targets.own) {
        const struct target *target = rules_target(rules, entry->key);
        const struct record_entry *source = layers_entry(entry->value, "default-system");
        source = source ? source : layers_entry(entry->value, "extends");
        if (source && target->default_system)
            system_for(&rules->systems, target, target->default_system, source->place);
    }
}

struct rules *rules_load(struct strings files)
{
    struct rules *rules = rules_shipped();
    rules->targets.has_saved = true;
    struct strings paths = {0};
    const char *directory = xdg_directory("XDG_CONFIG_HOME", ".config");
    if (directory && !is_entered())
        EACH_STRING (name, directory_names(directory))
            if (*name != '.' && is_one_of(suffix_of(name), ".yaml .yml"))
                strings_add(&paths, format("%s/%s", directory, name));
    EACH_STRING (path, strings_concat(paths, files))
        rules_add(rules, records_read(path, "rule file"), path);
    check_own(rules);
    return rules;
}
