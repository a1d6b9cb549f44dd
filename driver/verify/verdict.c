#include "verify/verdict.h"

static void merge(struct finding **findings, const struct finding *found)
{
    struct finding *same = *findings;
    while (same && !(same->weight == found->weight && equal(same->text, found->text)))
        same = same->next;
    if (!same) {
        same = BOXED(struct finding, found->weight, found->check, found->text, .fix = found->fix);
        DL_APPEND(*findings, same);
    }
    EACH_STRING (instead, found->instead)
        strings_add_once(&same->instead, instead);
}

void add_finding(struct inspection *inspection, enum weight weight, const char *text, const char *instead,
                 const char *fix)
{
    merge(&inspection->findings, &(struct finding){weight, NULL, text, STRINGS(instead), .fix = fix});
}

void add_refusal(struct inspection *inspection, enum check check, const char *text, const char *instead,
                 const char *fix)
{
    enum weight weight = check_is_allowed(inspection->context->settings.allow, check) ? ALLOWED : CAUSE;
    merge(&inspection->findings,
          &(struct finding){weight, check_name(check), text, STRINGS(instead), .fix = fix});
}

void add_pending(struct inspection *inspection, enum check check, const char *text, const char *instead,
                 const char *fix)
{
    if (check_is_allowed(inspection->context->settings.allow, check))
        add_refusal(inspection, check, text, instead, fix);
    else
        add_finding(inspection, PENDING, text, instead, fix);
}

bool driver_takes(const struct system *system, int release)
{
    return !system || !system->driver || release <= system->driver || release_suits(release, system->driver);
}

const char *driver_text(const struct system *system)
{
    return format("the driver of %s is for CUDA %s", system->description, version_text(system->driver));
}

/* A board with no system of its own may still name its glibc. */
static const struct system *systems_to_check(const struct context *context)
{
    const struct target *target = context->target;
    if (context->systems || !target->glibc)
        return context->systems;
    return BOXED(struct system, .name = target->name, .description = target->name,
                 .symbol_versions = STRINGS(format("GLIBC_%s", version_text(target->glibc))));
}

struct verdict verdict_by(judge *const *judges, struct inspection inspection)
{
    /* Only the systems that suit the file best are reported. */
    enum { LOADS, IS_ALLOWED, FAILS, OUTCOMES } best = FAILS;
    struct verdict by_outcome[OUTCOMES] = {0};
    inspection.system = systems_to_check(inspection.context);
    do {
        inspection.findings = NULL;
        for (judge *const *each = judges; *each; each++)
            (*each)(&inspection);
        struct verdict here = {.findings = inspection.findings};
        unsigned outcome = verdict_has(here, CAUSE)                                   ? FAILS
                           : verdict_has(here, ALLOWED) || verdict_has(here, PENDING) ? IS_ALLOWED
                                                                                      : LOADS;
        best = outcome < best ? outcome : best;
        EACH (const struct finding, found, inspection.findings)
            merge(&by_outcome[outcome].findings, found);
        for (unsigned better = LOADS; inspection.system && better < outcome; better++)
            table_add(&by_outcome[better].excluded, inspection.system->name, NULL);
    } while (inspection.system && (inspection.system = inspection.system->next));
    return (struct verdict){by_outcome[best].findings, by_outcome[best == FAILS ? LOADS : best].excluded};
}

struct verdict verdict_of(const struct context *context, const struct object *object,
                          const struct provenance *provenance)
{
    static judge *const judges[] = {CODE_JUDGES, NULL};
    return verdict_by(judges,
                      (struct inspection){.context = context, .provenance = provenance, .object = object});
}

bool verdict_has(struct verdict verdict, enum weight weight)
{
    EACH (const struct finding, finding, verdict.findings)
        if (finding->weight == weight)
            return true;
    return false;
}

const char *override_line(const struct finding *findings)
{
    struct strings names = {0};
    EACH (const struct finding, finding, findings) {
        if (finding->weight == CAUSE && !finding->check)
            return "";
        if (finding->weight == CAUSE)
            strings_add_once(&names, finding->check);
    }
    return format("\n  %s", override_note(strings_join(names, ",")));
}

/* "JetPack 5.0, 5.1 have X", where several systems have the same. */
static const char *instead_text(struct strings instead)
{
    struct table *owners = NULL;
    struct strings texts = {0};
    EACH_STRING (text, instead) {
        const char *what = starts_with(text, "JetPack ") ? after_marker(text, " has ") : NULL;
        if (!what) {
            strings_add(&texts, text);
            continue;
        }
        table_add(&owners, what, NEW(struct strings));
        strings_add(table_get(owners, what), slice(text, (size_t)(strstr(text, " has ") - text)));
    }
    EACH_ENTRY (what, owners) {
        const struct strings *names = what->value;
        strings_add(&texts, format("%s %s %s", replace_all(strings_join(*names, ", "), ", JetPack ", ", "),
                                   names->count > 1 ? "have" : "has", what->key));
    }
    return strings_join(texts, "; ");
}

const char *finding_text(const struct finding *finding)
{
    return format("%s%s%s%s%s", finding->weight == DOUBT ? "cannot tell " : "", finding->text,
                  finding->instead.count ? ", but " : "", instead_text(finding->instead),
                  finding->weight == ALLOWED ? format(" (allowed: %s)", finding->check) : "");
}

const char *target_and_system(const struct context *context)
{
    const struct system *system = context->systems;
    if (!system)
        return context->target->name;
    return format("%s with %s", context->target->name, system->next ? "any JetPack" : system->description);
}

const char *systems_text(const struct system *systems, struct table *excluded)
{
    struct strings names = {0};
    EACH (const struct system, system, systems)
        if (!table_has(excluded, system->name))
            strings_add(&names, system->description);
    return replace_all(strings_join(names, ", "), ", JetPack ", ", ");
}

struct strings verdict_causes(struct verdict verdict, struct strings notes)
{
    struct strings lines = {0};
    struct strings fixes = {0};
    EACH (const struct finding, finding, verdict.findings)
        if (finding->weight == CAUSE || finding->weight == PENDING) {
            strings_add(&lines, format("it %s", finding_text(finding)));
            strings_add_once(&fixes, format("fix: %s", finding->fix));
        }
    return strings_concat(strings_concat(lines, notes), fixes);
}
