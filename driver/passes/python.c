#include "passes/python.h"

#include "passes/passes.h"
#include "resolve/fetched_files.h"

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
        "%s is of Python %s, but %s has Python %s"
        "\n  note: that cannot import what this builds"
        "\n  fix: build with Python %s, from: uv venv --seed --python %s, or conda create -n cross python=%s"
        "\n  fix: or, if the target has both, say so with `python` in a system's rule%s",
        source, version_text(version),
        context->is_system_known ? context->systems->description : "the sysroot", right, right, right, right,
        with_entering("", context));
}

const char *python_module_ending(const struct context *context)
{
    return format("%s.so", platform_multiarch(context->target->platform));
}

/* Debian's pyconfig.h only includes that of the CPU. Between 64-bit CPUs, they differ in nothing that a
   module sees. */
static void lend_configuration(const struct context *context, struct invocation *invocation, const char *name)
{
    const char *own = format("/usr/include/%s/%s/pyconfig.h", build_platform().cpu->multiarch, name);
    const char *wanted = format("%s/%s/pyconfig.h", context->target->platform.cpu->multiarch, name);
    if (!is_file(own) || context->target->platform.cpu->bits != build_platform().cpu->bits)
        return;
    struct tree tree = {0};
    tree_add_link(&tree, wanted, own);
    const char *directory = tree_cached(tree, "python");
    invocation_note(invocation, "-idirafter %s: the target's pyconfig.h is not here", directory);
    invocation_add_pair(invocation, OPT_HOST_FLAG, "-idirafter", directory);
}

static void rewrite_headers(const struct context *context, struct invocation *invocation, struct item *item)
{
    const char *directory = item_include_directory(item);
    const char *name = strstr(directory, "/python3.") ? base_name(absolute_path(directory)) : "";
    int version = version_parse(after_prefix(name, "python"));
    if (!version || !is_file(format("%s/Python.h", directory)) || path_in_sysroot(context, directory))
        return;
    require_targets_python(context, version, directory);
    const char *boards = python_headers(context, version);
    if (boards) {
        invocation_note(invocation, "%s becomes %s: the headers of the target's Python", directory, boards);
        item_set_path(item, boards);
    } else if (starts_with(directory, "/usr/include/")) {
        lend_configuration(context, invocation, name);
    }
}

static void check_module_name(const struct context *context, const char *output)
{
    const char *suffix = output ? after_marker(base_name(output), ".cpython-") : NULL;
    const struct cpu *named =
        suffix && strchr(suffix, '-') ? platform_of_triple(after_marker(suffix, "-")).cpu : NULL;
    if (named && named != context->target->platform.cpu)
        fail("%s is named as a module for %s, so Python on %s would not import it"
             "\n  fix: run the build under --cross-exec, or end the name in %s",
             output, named->name, context->target->name, python_module_ending(context));
}

/* An extension module is built by this machine's Python, which names its own files in the commands. */
void rewrite_python(const struct context *context, struct invocation *invocation)
{

    EACH_ITEM (item, invocation) {
        const char *tools = item_flag_value(item, "-B", true);
        if (tools && strstr(tools, "compiler_compat"))
            INVOCATION_DROP(invocation, item, "-B%s is left out: it has conda's linker for this machine",
                            tools);
        else if (item_include_directory(item))
            rewrite_headers(context, invocation, item);
    }
    check_module_name(context, invocation_value(invocation, OPT_OUTPUT));
}
