#include "target/emulation.h"

static const struct field cpu_fields[] = {
    {"cpu", FIELD_TEXT, offsetof(struct cpu_model, name)},
    {"implementer", FIELD_TEXT, offsetof(struct cpu_model, implementer)},
    {"part", FIELD_TEXT, offsetof(struct cpu_model, part)},
    {"features", FIELD_LIST, offsetof(struct cpu_model, features)},
    {"qemu", FIELD_LIST, offsetof(struct cpu_model, qemu)},
    {0},
};

const struct cpu_model *cpu_model_of(const struct target *target)
{
    const struct record *records =
        target->mcpu.count ? records_read(shipped_path("rules/emulation/cpus.yaml"), "installed file") : NULL;
    EACH_STRING (name, target->mcpu)
        EACH (const struct record, record, records) {
            struct cpu_model *model = NEW(struct cpu_model);
            record_apply(record, cpu_fields, model);
            if (equal(model->name, slice(name, strcspn(name, "+"))))
                return model;
        }
    return NULL;
}

static const struct field twin_fields[] = {
    {"twins", FIELD_LIST, offsetof(struct twin_rule, packages)},
    {"kind", FIELD_TEXT, offsetof(struct twin_rule, kind)},
    {"only", FIELD_LIST, offsetof(struct twin_rule, only)},
    {"except", FIELD_LIST, offsetof(struct twin_rule, except)},
    {"unless", FIELD_LIST, offsetof(struct twin_rule, unless)},
    {"environment", FIELD_LIST, offsetof(struct twin_rule, environment)},
    {0},
};

struct twin_rule *twin_rule_read(const struct record *record)
{
    struct twin_rule *rule = BOXED(struct twin_rule, .kind = "plain");
    record_apply(record, twin_fields, rule);
    if (!is_one_of(rule->kind, "plain gcc binutils"))
        fail("%s: 'kind' must be plain, gcc or binutils, not '%s'", record->place, rule->kind);
    return rule;
}

static const struct twin_rule *shipped_twin_rules(void)
{
    static struct twin_rule *rules;
    if (!rules)
        EACH (const struct record, record,
              records_read(shipped_path("rules/emulation/twins.yaml"), "installed file")) {
            struct twin_rule *rule = twin_rule_read(record);
            LL_APPEND(rules, rule);
        }
    return rules;
}

/* Newer systems name their own compiler's packages like a cross compiler's. */
static const char *without_triple(const char *package, const struct target *target)
{
    return replace_all(package, format("-%s", platform_multiarch(target->platform)), "");
}

const struct twin_rule *twin_rule_for(const struct twin_rule *own, const char *package,
                                      const struct target *target)
{

    const char *name = without_triple(package, target);
    for (int is_shipped = 0; is_shipped < 2; is_shipped++)
        EACH (const struct twin_rule, rule, is_shipped ? shipped_twin_rules() : own)
            if (matches_any(name, rule->packages))
                return rule;
    return NULL;
}

const char *twin_package_name(const struct twin_rule *rule, const char *package, const struct target *target)
{
    return equal(rule->kind, "plain")
               ? package
               : format("%s-%s", without_triple(package, target), platform_multiarch(target->platform));
}
