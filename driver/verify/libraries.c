/* Judges the libraries of CUDA, cuDNN, TensorRT and Python that a file needs, and the driver that they
   need. */
#include "probe/libraries.h"
#include "resolve/fetched_files.h"
#include "verify/verdict.h"

#define LIBRARY_FIX "build it with the release that the target has, or ship that library with it"

static bool is_in_sysroot(const struct sysroot *sysroot, const char *soname)
{
    if (!sysroot)
        return false;
    EACH_STRING (directory, sysroot->cuda.places)
        if (is_file(
                sysroot_resolve(sysroot->root, format("%s/%s", directory + strlen(sysroot->root), soname))))
            return true;
    return false;
}

static void refuse_library(struct inspection *inspection, const char *soname, const char *product,
                           int version)
{
    add_refusal(inspection, CHECK_LIBRARY, format("needs %s", soname),
                format("%s has %s %s", inspection->system->description, product, version_text(version)),
                LIBRARY_FIX);
}

static void judge_supply(struct inspection *inspection, const char *soname, struct releases releases)
{
    const struct system *system = inspection->system;
    const struct library *library = library_named(library_name(soname));
    int major = leading_number(after_marker(soname, ".so."));
    int python = version_parse(after_prefix(soname, "libpython"));
    if (VERSION_MINOR(python) && system->python && python != system->python)
        refuse_library(inspection, soname, "Python", system->python);
    if (inspection->provenance->brings_cuda || !major)
        return;
    if (releases.first && system->cuda && (system->cuda < releases.first || system->cuda > releases.last))
        refuse_library(inspection, soname, "CUDA", system->cuda);
    int version =
        library && equal(library->comes_with, "nothing") ? system_version_of(system, library->name) : 0;
    if (version && major != VERSION_MAJOR(version))
        refuse_library(inspection, soname, library->title, version);
}

static bool has_driver_for(struct inspection *inspection, const char *verb, const char *soname)
{
    int first = releases_with(soname).first;
    return require_driver(inspection, first, format("%s %s, of CUDA %d", verb, soname, VERSION_MAJOR(first)));
}

void judge_sonames(struct inspection *inspection)
{
    const struct object *object = inspection->object;
    if (!inspection->system)
        return;
    if (object->soname)
        has_driver_for(inspection, "is", object->soname);
    EACH_STRING (soname, object->needed)
        if (has_driver_for(inspection, "needs", soname) && !is_shipped_with_it(inspection, soname) &&
            !is_in_sysroot(inspection->context->sysroot, soname))
            judge_supply(inspection, soname, releases_with(soname));
}

/* Judges the symbol versions that a file needs against the newest that the system has. */

#define VERSION_FIX                                                                                          \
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
static const char *fix_for(const struct inspection *inspection, const struct version_need *need)
{
    const struct context *context = inspection->context;
    bool is_libc = starts_with(need->name, "GLIBC_");
    const char *command = inspection->provenance->is_refused &&
                                  !(is_libc ? context->sysroot != NULL : context->fetched.compiler != NULL)
                              ? fetch_command(context, is_libc ? "libc" : "compiler")
                              : NULL;
    return command ? format(VERSION_FIX "; or build it again after: %s", command) : VERSION_FIX;
}

static void judge_need(struct inspection *inspection, const struct version_need *need)
{
    const struct system *system = inspection->system;
    const char *newest = newest_of(system, symbol_version_family(numbered(need->name)));
    if (newest && strverscmp(numbered(need->name), newest) > 0)
        add_refusal(inspection, CHECK_SYMBOL_VERSION, format("needs %s", version_need_text(need)),
                    format("%s has %s", system->description, newest),
                    numbered(need->name) == need->name ? fix_for(inspection, need)
                                                       : "link it without -z pack-relative-relocs");
    else if (is_one_of(numbered(need->name), "GLIBC_PRIVATE GLIBC_ABI_*"))
        add_finding(inspection, DOUBT,
                    format("whether the target's glibc has %s, which no release number tells",
                           version_need_text(need)),
                    NULL, NULL);
}

void judge_versions(struct inspection *inspection)
{
    const struct object *object = inspection->object;
    if (!inspection->system || object->cpu != inspection->context->target->platform.cpu)
        return;
    EACH (const struct version_need, need, object->versions)
        if (!is_shipped_with_it(inspection, need->soname))
            judge_need(inspection, need);
}
