/* Which package to add to a sysroot for a file that a build misses. */
#include "resolve/fetched_files.h"
#include "resolve/libc.h"
#include "store/apt.h"
#include "store/sysroots.h"
#include "target/catalogue.h"

static bool takes_packages(const struct context *context)
{
    return context->is_system_known && has_system_sysroot(context) &&
           sysroot_record_file(context->sysroot->root) && is_file(dpkg_status_file(context->sysroot->root));
}

/* NVIDIA's repositories have no index of their files. */
static struct strings nvidias_packages(const struct context *context, const struct library *library)
{
    const struct system *system = context->systems;
    int own = system_version_of(system, library->name);
    const char *package = NULL;
    EACH_STRING (row, library->board_packages) {
        struct strings words = strings_split(row, " ");
        if (ends_with(words.at[0], ".") ||
            leading_number(after_marker(words.at[0], ".so.")) == VERSION_MAJOR(own))
            package = library_package(words.at[1], system->cuda);
    }
    return STRINGS(system->l4t.count ? package : NULL);
}

static const char *advice(const struct context *context, struct strings names)
{
    if (!names.count)
        return NULL;
    return format("fix: add its package with: nvcc-cross %s --cross-fetch --cross-packages=%s%s",
                  target_options(context), names.at[0],
                  names.count > 1
                      ? format("\n  note: %s would do too", strings_join(strings_after(names, 1), " or "))
                      : "");
}

static struct strings systems_packages(const struct context *context, const char *folders, const char *file)
{
    return packages_with_file(context->systems, platform_debian_name(context->target->platform),
                              format("%s%s", folders, escaped(file, ".+")));
}

const char *advice_for_header(const struct context *context, const char *name)
{
    if (!takes_packages(context) || !made_of(name, NAME_ALPHABET "/"))
        return NULL;
    EACH (const struct library, library, catalogue())
        if (!equal(library->comes_with, "unknown") && matches_any(name, library->headers))
            return advice(context, nvidias_packages(context, library));
    struct strings names = systems_packages(
        context, format("usr/include/(%s/)?", platform_multiarch(context->target->platform)), name);
    /* As in opencv4/opencv2/core.hpp, whose folder the build names with -I. */
    if (!names.count && strchr(name, '/'))
        names = systems_packages(context, "usr/include/[^/]+/", name);
    return advice(context, names);
}

const char *advice_for_library(const struct context *context, const char *name)
{
    if (!takes_packages(context) || !made_of(name, NAME_ALPHABET))
        return NULL;
    return advice(context,
                  library_named(name)
                      ? nvidias_packages(context, library_named(name))
                      : systems_packages(
                            context, format("usr/lib/(%s/)?", platform_multiarch(context->target->platform)),
                            format("lib%s.so", name)));
}
