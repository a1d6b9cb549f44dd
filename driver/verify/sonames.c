/* Judges the libraries of CUDA, cuDNN, TensorRT and Python that a file needs, and the driver that they
   need. */
#include "base/paths.h"
#include "base/version.h"
#include "probe/libraries.h"
#include "verify/verdict.h"

#define V VERSION
#define FIX "build it with the release that the target has, or ship that library with it"

struct releases {
    int first, last; /* 0 if unknown */
};

/* Libraries whose number is not that of their CUDA. */
static const struct {
    const char *sonames;
    struct releases releases;
} exceptions[] = {
    {"libcurand.so.10", {V(10, 1), V(999, 0)}},
    {"libcufft.so.10 libcufftw.so.10", {V(10, 1), V(11, 999)}},
    {"libcufft.so.11 libcufftw.so.11", {V(12, 0), V(12, 999)}},
    {"libcufft.so.12 libcufftw.so.12", {V(13, 0), V(13, 999)}},
    {"libcusolver.so.10 libcusolverMg.so.10", {V(10, 1), V(11, 0)}},
    {"libcusolver.so.11 libcusolverMg.so.11", {V(11, 1), V(12, 999)}},
    {"libcusolver.so.12 libcusolverMg.so.12", {V(13, 0), V(13, 999)}},
    {"libcusparse.so.12", {V(12, 0), V(13, 999)}},
    {"libcudart.so.11.0", {V(11, 0), V(11, 999)}},
    {"libnvrtc.so.11.2", {V(11, 2), V(11, 999)}},
};

/* The CUDA releases that ship a library under that soname. */
static struct releases releases_with(const char *soname)
{
    for (size_t i = 0; i < COUNT(exceptions); i++)
        if (is_one_of(soname, exceptions[i].sonames))
            return exceptions[i].releases;
    const char *name = library_name(soname);
    const char *number = after_marker(soname, ".so.");
    int version = version_parse(number);
    /* The driver's libraries, cuFile and NVTX count on their own. */
    if (!is_toolkit_library(name) || version < V(5, 0))
        return (struct releases){0};
    return (struct releases){version, strchr(number, '.') ? version : version + 999};
}

static bool is_in_sysroot(const struct sysroot *sysroot, const char *soname)
{
    EACH_STRING (directory, sysroot ? sysroot->cuda.places : NO_STRINGS)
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
    const char *name = library_name(soname);
    int major = leading_number(after_marker(soname, ".so."));
    int python = version_parse(after_prefix(soname, "libpython"));
    if (VERSION_MINOR(python) && system->python && python != system->python)
        lack(hearing, soname, "Python", system->python);
    if (hearing->company->brings_cuda || !major)
        return;
    if (releases.first && system->cuda && (system->cuda < releases.first || system->cuda > releases.last))
        lack(hearing, soname, "CUDA", system->cuda);
    if (is_one_of(name, "cudnn cudnn_adv* cudnn_cnn* cudnn_ops* cudnn_graph") && system->cudnn &&
        major != VERSION_MAJOR(system->cudnn))
        lack(hearing, soname, "cuDNN", system->cudnn);
    if (is_one_of(name, "nvinfer nvinfer_plugin nvinfer_lean nvinfer_dispatch nvonnxparser nvparsers") &&
        system->tensorrt && major != VERSION_MAJOR(system->tensorrt))
        lack(hearing, soname, "TensorRT", system->tensorrt);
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
