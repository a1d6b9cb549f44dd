/* Judges the symbol versions that a file needs against the newest that the system has. */
#include "context/fetched.h"
#include "verify/verdict.h"

#define FIX                                                                                                  \
    "link it against a copy of the target's root file system (--cross-from or --cross-sysroot), or name "    \
    "the system that the target really runs (--cross-target=NAME@SYSTEM)"

static const char *newest_of(const struct system *system, const char *family)
{
    EACH_STRING (version, system->symbol_versions)
        if (equal(symbol_version_family(version), family))
            return version;
    return NULL;
}

/* glibc marks features of its loader with versions that have no number. */
static const char *numbered(const char *version)
{
    return equal(version, "GLIBC_ABI_DT_RELR") ? "GLIBC_2.36" : version;
}

const char *version_need_text(const struct version_need *need)
{
    return need->symbols.count ? format("%s (for %s)", need->name, some_of(need->symbols)) : need->name;
}

/* A fetch gets a libc and a compiler that are no newer than the system's. */
static const char *fix_for(const struct hearing *hearing, const struct version_need *need)
{
    const struct context *context = hearing->context;
    bool is_libc = starts_with(need->name, "GLIBC_");
    const char *command = hearing->company->is_refused &&
                                  !(is_libc ? context->sysroot != NULL : context->fetched.compiler != NULL)
                              ? fetch_command(context, is_libc ? "libc" : "compiler")
                              : NULL;
    return command ? format(FIX "; or build it again after: %s", command) : FIX;
}

static void judge_need(struct hearing *hearing, const struct version_need *need)
{
    const struct system *system = hearing->system;
    const char *newest = newest_of(system, symbol_version_family(numbered(need->name)));
    if (newest && strverscmp(numbered(need->name), newest) > 0)
        hearing_refuse(hearing, CHECK_SYMBOL_VERSION, format("needs %s", version_need_text(need)),
                       format("%s has %s", system->description, newest),
                       numbered(need->name) == need->name ? fix_for(hearing, need)
                                                          : "link it without -z pack-relative-relocs");
    else if (is_one_of(numbered(need->name), "GLIBC_PRIVATE GLIBC_ABI_*"))
        hearing_add(hearing, DOUBT,
                    format("whether the target's glibc has %s, which no release number tells",
                           version_need_text(need)),
                    NULL, NULL);
}

void judge_versions(struct hearing *hearing)
{
    const struct object *object = hearing->object;
    if (!hearing->system || object->cpu != hearing->context->target->platform.cpu)
        return;
    EACH (const struct version_need, need, object->versions)
        if (!is_brought(hearing, need->soname))
            judge_need(hearing, need);
}
