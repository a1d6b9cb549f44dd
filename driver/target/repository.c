#include "target/repository.h"

#include "base/suggestions.h"

#define AT(member) offsetof(struct repository, member)
static const struct field fields[] = {
    {"repository", FIELD_TEXT, AT(name)},
    {"url", FIELD_TEXT, AT(url)},
    {"label", FIELD_TEXT, AT(label)},
    {"suites", FIELD_LIST, AT(suites)},
    {"components", FIELD_LIST, AT(components)},
    {"architectures", FIELD_LIST, AT(architectures)},
    {"key", FIELD_TEXT, AT(key)},
    {"fingerprint", FIELD_TEXT, AT(fingerprint)},
    {"key-package", FIELD_TEXT, AT(key_package)},
    {"licence", FIELD_TEXT, AT(licence)},
    {0},
};

static const char *key_beside(const struct record_entry *entry)
{
    const char *key = entry->values.at[0];
    const char *rule_file = slice(entry->place, (size_t)(strrchr(entry->place, ':') - entry->place));
    return *key == '/' || strstr(key, "://") ? key : real_path(format("%s/%s", directory_of(rule_file), key));
}

void repository_apply(const struct record *record, struct repository *repository)
{
    const struct record_entry *key = record_entry(record, "key");
    if (key)
        repository->fingerprint = repository->key_package = NULL;
    if (record_entry(record, "url"))
        repository->label = NULL;
    record_apply(record, fields, repository);
    repository->key = key ? key_beside(key) : repository->key;

    /* Each becomes one word of a line of apt's sources, where a further word could switch the signature off.
     */
    EACH_STRING (word, strings_concat(repository->suites, repository->components))
        if (!made_of(word, NAME_ALPHABET "/{}"))
            fail("%s: '%s' is no suite or component\n  fix: write them like [jammy] and [main, universe]",
                 record->place, word);
    const char *url = repository->url;
    if (url && (strpbrk(url, BLANKS "#\"") || !is_one_of(url, "http://* https://* file:* mirror*")))
        fail("%s: 'url' must be one URL with no blanks\n  fix: write it like https://example.com/ubuntu",
             record->place);
    if (repository->fingerprint) {
        repository->fingerprint = replace_all(repository->fingerprint, " ", "");
        if (strlen(repository->fingerprint) != 40 || !made_of(repository->fingerprint, DIGITS "ABCDEFabcdef"))
            fail("%s: 'fingerprint' must have 40 hexadecimal digits\n  fix: gpg --show-keys FILE prints it",
                 record->place);
    }
    if (key && strstr(repository->key, "://") && !starts_with(repository->key, "https://") &&
        !repository->fingerprint)
        fail("%s: anyone on the way could replace a key that does not come by https"
             "\n  fix: add its 'fingerprint', or name a file",
             key->place);
}

const char *with_system_facts(const char *text, const struct target *target, const struct system *system)
{
    const char *const facts[][2] = {
        {"{codename}", system->codename},
        {"{l4t}", system->l4t.count ? strings_last(system->l4t) : NULL},
        {"{soc}", target->soc},
        {"{cuda-dashed}", system->cuda ? replace_all(version_text(system->cuda), ".", "-") : NULL},
    };
    for (size_t i = 0; text && i < COUNT(facts); i++)
        text = facts[i][1] ? replace_all(text, facts[i][0], facts[i][1]) : text;
    return text;
}

static struct repository *repository_named(struct rule_set *set, const char *name,
                                           const struct target *target, const struct system *system)
{
    const struct record *layers = rule_set_layers(set, name);
    if (!layers)
        fail("there is no repository named '%s'%s\n  fix: describe it in a rule that starts with "
             "'repository: %s'",
             name, suggestion(name, rule_set_names(set)), name);
    struct repository *repository = NEW(struct repository);
    EACH (const struct record, layer, layers)
        repository_apply(layer, repository);
    if (!repository->key)
        fail("%s: the repository %s has no 'key', and unsigned packages are never accepted"
             "\n  fix: name the file or the https URL of its signing key",
             layers->place, name);
    if (!repository->suites.count || !(repository->url || repository->label))
        fail("%s: the repository %s needs a 'url' and 'suites'", layers->place, name);

    struct strings suites = {0};
    EACH_STRING (suite, repository->suites)
        strings_add(&suites, with_system_facts(suite, target, system));
    repository->suites = suites;
    repository->url = with_system_facts(repository->url, target, system);
    EACH_STRING (text, strings_concat(suites, STRINGS(repository->url)))
        if (strchr(text, '{'))
            fail("the repository %s cannot fill in %s for %s on %s"
                 "\n  fix: give the target or the system that key in a rule",
                 name, text, target->name, system->name);
    return repository;
}

struct repository *repositories_for(struct rule_set *set, const struct target *target,
                                    const struct system *system, const char *architecture)
{
    struct strings names = {0};
    EACH_STRING (name, strings_concat(system->repositories, target->repositories))
        strings_add_once(&names, name);
    struct repository *repositories = NULL;
    EACH_STRING (name, names) {
        struct repository *repository = repository_named(set, name, target, system);
        if (!repository->architectures.count || strings_contain(repository->architectures, architecture))
            LL_APPEND(repositories, repository);
    }
    return repositories;
}

void package_names_check(struct strings names, const char *place)
{
    /* A - at the end would remove the package. */
    EACH_STRING (name, names)
        if (!made_of(name, NAME_ALPHABET "=:~{}") || !strchr(ALPHANUMERIC, *name) || ends_with(name, "-"))
            fail("%s: '%s' is no name of a package\n  fix: write it like libopencv-dev, or NAME=VERSION",
                 place, printable(name));
}
