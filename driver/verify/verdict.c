#include "verify/verdict.h"

#include "base/paths.h"
#include "base/version.h"
#include "target/release.h"

static struct finding *find_or_add(struct finding **findings, enum weight weight, const char *text,
                                   const char *fix)
{
    EACH (struct finding, finding, *findings)
        if (finding->weight == weight && equal(finding->text, text))
            return finding;
    struct finding *finding = BOXED(struct finding, .weight = weight, .text = text, .fix = fix);
    DL_APPEND(*findings, finding);
    return finding;
}

void hearing_add(struct hearing *hearing, enum weight weight, const char *text, const char *instead,
                 const char *fix)
{
    struct finding *finding = find_or_add(&hearing->findings, weight, text, fix);
    if (instead)
        strings_add_once(&finding->instead, instead);
}

bool is_brought(const struct hearing *hearing, const char *soname)
{
    const struct company *company = hearing->company;
    EACH_STRING (directory, company->path ? hearing->facts->run_paths : NO_STRINGS) {
        const char *rest = after_prefix(replace_all(directory, "${ORIGIN}", "$ORIGIN"), "$ORIGIN");
        if (rest && is_file(format("%s%s/%s", directory_of(real_path(company->path)), rest, soname)))
            return true;
    }
    return table_has(company->sonames, soname);
}

bool driver_takes(const struct system *system, int release)
{
    return !system || !system->driver || release <= system->driver || release_suits(release, system->driver);
}

bool require_driver(struct hearing *hearing, int release, const char *text)
{
    const struct system *system = hearing->system;
    if (driver_takes(system, release))
        return true;
    hearing_add(hearing, CAUSE, text,
                format("the driver of %s is for CUDA %s", system->description, version_text(system->driver)),
                "build it with the board's release of CUDA (--cross-cuda), or upgrade the board");
    return false;
}

/* A board with no system of its own may still name its glibc. */
static const struct system *systems_to_hear(const struct context *context)
{
    const struct target *target = context->target;
    if (context->systems || !target->glibc)
        return context->systems;
    return BOXED(struct system, .name = target->name, .description = target->name,
                 .symbol_versions = STRINGS(format("GLIBC_%s", version_text(target->glibc))));
}

struct verdict verdict_by(judge *const *judges, struct hearing hearing)
{
    struct verdict loads = {0};
    struct finding *against = NULL;
    bool loads_anywhere = false;
    hearing.system = systems_to_hear(hearing.context);
    do {
        hearing.findings = NULL;
        for (judge *const *each = judges; *each; each++)
            (*each)(&hearing);
        bool fails = verdict_has((struct verdict){.findings = hearing.findings}, CAUSE);
        loads_anywhere |= !fails;
        if (fails && hearing.system)
            table_add(&loads.excluded, hearing.system->name, NULL);
        EACH (const struct finding, found, hearing.findings) {
            struct finding *merged =
                find_or_add(fails ? &against : &loads.findings, found->weight, found->text, found->fix);
            EACH_STRING (instead, found->instead)
                strings_add_once(&merged->instead, instead);
        }
    } while (hearing.system && (hearing.system = hearing.system->next));
    return loads_anywhere ? loads : (struct verdict){against, loads.excluded};
}

struct verdict verdict_of(const struct context *context, const struct facts *facts,
                          const struct company *company)
{
    static judge *const judges[] = {CODE_JUDGES, NULL};
    return verdict_by(judges, (struct hearing){.context = context, .company = company, .facts = facts});
}

bool verdict_has(struct verdict verdict, enum weight weight)
{
    EACH (const struct finding, finding, verdict.findings)
        if (finding->weight == weight)
            return true;
    return false;
}

const char *finding_text(const struct finding *finding)
{
    return format("%s%s%s%s", finding->weight == DOUBT ? "cannot tell " : "", finding->text,
                  finding->instead.count ? ", but " : "", strings_join(finding->instead, "; "));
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

const char *some_of(struct strings names)
{
    enum { MOST = 4 };
    if (names.count <= MOST + 1)
        return strings_join(names, ", ");
    return format("%s and %zu more", strings_join((struct strings){names.at, MOST}, ", "),
                  names.count - MOST);
}
