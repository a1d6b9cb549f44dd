/* Judges the libraries of CUDA, cuDNN, TensorRT and Python that a file needs, and the driver that they
   need. */
#include "base/paths.h"
#include "base/version.h"
#include "probe/libraries.h"
#include "target/catalogue.h"
#include "verify/verdict.h"

#define FIX "build it with the release that the target has, or ship that library with it"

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

static void lack(struct hearing *hearing, const char *soname, const char *product, int version)
{
    hearing_refuse(hearing, CHECK_LIBRARY, format("needs %s", soname),
                   format("%s has %s %s", hearing->system->description, product, version_text(version)), FIX);
}

static void judge_supply(struct hearing *hearing, const char *soname, struct releases releases)
{
    const struct system *system = hearing->system;
    const struct library *library = library_named(library_name(soname));
    int major = leading_number(after_marker(soname, ".so."));
    int python = version_parse(after_prefix(soname, "libpython"));
    if (VERSION_MINOR(python) && system->python && python != system->python)
        lack(hearing, soname, "Python", system->python);
    if (hearing->company->brings_cuda || !major)
        return;
    if (releases.first && system->cuda && (system->cuda < releases.first || system->cuda > releases.last))
        lack(hearing, soname, "CUDA", system->cuda);
    int version =
        library && equal(library->comes_with, "nothing") ? system_version_of(system, library->name) : 0;
    if (version && major != VERSION_MAJOR(version))
        lack(hearing, soname, library->title, version);
}

static bool has_driver_for(struct hearing *hearing, const char *verb, const char *soname)
{
    int first = releases_with(soname).first;
    return require_driver(hearing, first, format("%s %s, of CUDA %d", verb, soname, VERSION_MAJOR(first)));
}

void judge_sonames(struct hearing *hearing)
{
    const struct object *object = hearing->object;
    if (!hearing->system)
        return;
    if (object->soname)
        has_driver_for(hearing, "is", object->soname);
    EACH_STRING (soname, object->needed)
        if (has_driver_for(hearing, "needs", soname) && !is_brought(hearing, soname) &&
            !is_in_sysroot(hearing->context->sysroot, soname))
            judge_supply(hearing, soname, releases_with(soname));
}
