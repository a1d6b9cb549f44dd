#include "context/python.h"

#include "base/diag.h"
#include "base/paths.h"
#include "base/version.h"
#include "target/checks.h"

static struct strings in_sysroot(const struct context *context, const char *patterns)
{
    return context->sysroot ? sysroot_directories(context->sysroot->root, patterns, "") : NO_STRINGS;
}

const char *python_headers(const struct context *context, int version)
{
    const char *patterns =
        replace_all("usr/include/python# usr/local/include/python#", "#", version_text(version));
    const char *header = first_file(strings_wrapped("", in_sysroot(context, patterns), "/Python.h"));
    return header ? directory_of(header) : NULL;
}

int targets_python(const struct context *context)
{
    if (context->is_system_known && context->systems->python)
        return context->systems->python;
    struct strings own = in_sysroot(context, "usr/lib/python3.* usr/lib64/python3.* usr/include/python3.*");
    return own.count ? version_parse(after_prefix(base_name(own.at[0]), "python")) : 0;
}

void require_targets_python(const struct context *context, int version, const char *source)
{
    int wanted = targets_python(context);
    if (!version || !wanted || version == wanted || python_headers(context, version))
        return;
    const char *right = version_text(wanted);
    refuse(
        context->settings.allow, CHECK_PYTHON,
        "%s is of Python %s, but %s has Python %s, which cannot import what that builds; build with Python "
        "%s, from: uv venv --seed --python %s, or conda create -n cross python=%s. If the target has another "
        "Python too, say so with `python` in a system's rule",
        source, version_text(version),
        context->is_system_known ? context->systems->description : "the sysroot", right, right, right, right);
}

const char *python_module_ending(const struct context *context)
{
    return format("%s.so", platform_multiarch(context->target->platform));
}
