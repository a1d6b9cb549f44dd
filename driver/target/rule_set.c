#include "target/rule_set.h"

#include "store/boards.h"

enum { LONGEST_CHAIN = 32 };

void rule_set_add(struct rule_set *set, struct record *record, const char *key)
{
    const struct record_entry *entry = record_entry(record, key);
    const char *name = entry->values.at[0];
    if (!made_of(name, NAME_ALPHABET))
        fail("%s: the name '%s' may hold only letters, digits and - _ . +", entry->place, name);
    struct record *layers = table_get(set->own, name);
    DL_APPEND(layers, record);
    table_add(&set->own, name, layers);
}

struct strings rule_set_names(const struct rule_set *set)
{
    struct strings shipped = {0};
    EACH_STRING (file, directory_names(shipped_path(set->folder)))
        if (ends_with(file, ".yaml"))
            strings_add(&shipped, without_suffix(file));
    if (!shipped.count)
        fail("no rules in %s\n  fix: keep bin/ and share/ of the installed tree together",
             shipped_path(set->folder));
    struct strings names = shipped;
    if (set->has_saved)
        EACH_STRING (name, saved_names())
            strings_add_once(&names, name);
    EACH_ENTRY (entry, set->own)
        strings_add_once(&names, entry->key);
    return names;
}

const struct record *rule_set_layers(struct rule_set *set, const char *name)
{
    if (!table_has(set->shipped, name)) {
        const char *path = shipped_path(format("%s/%s.yaml", set->folder, name));
        struct record *rule =
            made_of(name, NAME_ALPHABET) && is_file(path) ? records_read(path, "rule") : NULL;
        table_add(&set->shipped, name, !rule && set->has_saved ? saved_rule(name) : rule);
    }
    struct record *shipped = table_get(set->shipped, name);
    struct record *own = table_get(set->own, name);
    if (shipped)
        shipped->next = own;
    return shipped ? shipped : own;
}

const struct record_entry *layers_entry(const struct record *layers, const char *key)
{
    const struct record_entry *last = NULL;
    EACH (const struct record, layer, layers)
        last = record_entry(layer, key) ? record_entry(layer, key) : last;
    return last;
}

void chain_add(struct strings *chain, const char *name, const char *place)
{
    bool is_cycle = strings_contain(*chain, name);
    strings_add(chain, name);
    if (is_cycle || chain->count > LONGEST_CHAIN)
        fail("%s: 'extends' %s\n  note: the chain is %s", place,
             is_cycle ? "forms a cycle" : format("passes the limit of %d levels", LONGEST_CHAIN),
             strings_join(*chain, " -> "));
}
