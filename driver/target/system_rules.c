#include "target/system_rules.h"

#include "base/diag.h"
#include "base/spelling.h"

static const char *newer(const char *name, const char *other)
{
    return !name || strverscmp(other, name) > 0 ? other : name;
}

static const char *name_listing(struct shelf *shelf, const char *key, const char *value)
{
    const char *found = NULL;
    EACH_STRING (name, shelf_names(shelf)) {
        const struct record_entry *entry = layers_entry(shelf_layers(shelf, name), key);
        if (!entry)
            continue;
        EACH_STRING (listed, entry->values)
            if (equal(listed, value) || starts_with(listed, format("%s.", value)))
                found = newer(found, name);
    }
    return found;
}

/* jp6 is the newest jp6.x, and jp6.2.1 is jp6.2. */
static const char *full_name(struct shelf *shelf, const char *given)
{
    const struct record_entry *exact = layers_entry(shelf_layers(shelf, given), "system");
    if (exact)
        return exact->values.at[0];
    struct strings parts = strings_split(given, ".");
    if (parts.count == 3 && made_of(parts.at[2], DIGITS))
        return full_name(shelf, format("%s.%s", parts.at[0], parts.at[1]));
    if (*given && strchr("rR", *given) && leading_number(given + 1))
        return name_listing(shelf, "l4t", given + 1);
    const char *found = NULL;
    EACH_STRING (name, shelf_names(shelf)) {
        const char *minor = after_prefix(name, format("%s.", given));
        found = minor && made_of(minor, DIGITS) ? newer(found, name) : found;
    }
    return found;
}

static _Noreturn void fail_unknown(struct shelf *shelf, const char *given, const char *place)
{
    struct strings names = shelf_names(shelf);
    const char *number = given + strcspn(given, DIGITS);
    const char *meant =
        strncasecmp(given, "jetpack", 7) == 0 ? full_name(shelf, format("jp%s", number)) : NULL;
    fail("%sunknown system '%s'%s (--cross-list shows them all)", place ? format("%s: ", place) : "", given,
         suggestion(meant ? meant : given, names));
}

/* Applies the ancestors first. Returns the full name. */
static const char *inherit(struct shelf *shelf, const char *given, const char *place, struct strings *chain,
                           struct system *system)
{
    const char *name = full_name(shelf, given);
    if (!name)
        fail_unknown(shelf, given, place);
    chain_add(chain, name, place);
    const struct record *layers = shelf_layers(shelf, name);
    const struct record_entry *parent = layers_entry(layers, "extends");
    if (parent)
        inherit(shelf, parent->values.at[0], parent->place, chain, system);
    system->description = NULL;
    EACH (const struct record, layer, layers)
        system_apply(layer, system);
    return name;
}

struct system *system_named(struct shelf *shelf, const char *name, const char *place)
{
    struct system *system = NEW(struct system);
    system->name = inherit(shelf, name, place, NEW(struct strings), system);
    system_complete(system);
    return system;
}

struct system *system_for(struct shelf *shelf, const struct target *target, const char *name,
                          const char *place)
{
    struct system *system = system_named(shelf, name, place);
    const char *at = place ? format("%s: ", place) : "";
    if (target->platform.os != OS_GLIBC)
        fail("%s%s has glibc, but %s is %s; name the target without a system", at, system->description,
             target->name, platform_text(target->platform));
    if (!system->boards.count || system_is_for(system, target))
        return system;
    const struct system *own = systems_of(shelf, target);
    fail("%s%s is for %s, not for %s; name %s%sa distribution such as ubuntu22.04", at, system->description,
         strings_join(system->boards, ", "), target->name, systems_names(own), own ? " or " : "");
}

struct system *system_listing(struct shelf *shelf, const char *key, const char *value)
{
    const char *name = name_listing(shelf, key, value);
    return name ? system_named(shelf, name, NULL) : NULL;
}

static int by_age(const struct system *a, const struct system *b)
{
    return a->cuda != b->cuda ? a->cuda - b->cuda : strverscmp(a->name, b->name);
}

struct system *systems_of(struct shelf *shelf, const struct target *board)
{
    struct system *systems = NULL;
    EACH_STRING (name, shelf_names(shelf)) {
        struct system *system = system_named(shelf, name, NULL);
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
