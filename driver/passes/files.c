/* Files that are missing, endless, useless or about to be destroyed, and arguments that a build mangled. */
#include "passes/passes.h"

static void check_link_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    if (S_ISFIFO(status.st_mode) || S_ISDIR(status.st_mode))
        fail("the input %s is a %s, which a linker cannot read\n  fix: name a file", path,
             S_ISDIR(status.st_mode) ? "directory" : "pipe");
    if (S_ISREG(status.st_mode) && !status.st_size && ends_with(path, ".o"))
        fail("%s is empty, as if truncated by an interrupted build"
             "\n  fix: delete it and build it again",
             path);
}

static bool is_endless(const char *path)
{
    return starts_with(path, "/dev/") &&
           is_one_of(real_path(path), "/dev/zero /dev/full /dev/random /dev/urandom");
}

/* An empty variable in "-L$(DIR) -lfoo" glues the next argument on, or takes it as the value. */
static bool is_mangled(const struct item *item)
{
    bool takes_path = item_is(item, OPT_LIBRARY_PATH, OPT_LIBRARY, OPT_INCLUDE_PATH, OPT_SYSTEM_INCLUDE);
    if (!takes_path || (item->id == OPT_INCLUDE_PATH && equal(item->value, "-")))
        return false;
    return (is_one_of(item->value, "-* +=* :=* ?=* = $(* ${* @*") || ends_with(item->value, "-NOTFOUND")) &&
           !path_exists(item->value);
}

void check_files(const struct context *context, struct invocation *invocation)
{
    (void)context;
    bool links = intent_links(invocation) && !invocation_has(invocation, OPT_DRYRUN);
    struct strings outputs =
        STRINGS(invocation_value(invocation, OPT_OUTPUT), invocation_value(invocation, OPT_MF));
    EACH_ITEM (item, invocation) {
        if (is_mangled(item))
            warn("'%s%s' looks mangled, and names nothing that exists"
                 "\n  fix: check the build for an empty or unexpanded variable",
                 item->option->short_name, item->value);
        if (!item_is(item, OPT_INPUT, OPT_PRE_INCLUDE))
            continue;
        /* nvcc's -v prints its profile before it looks at an input, and CMake counts on that. */
        if (item->role == ROLE_UNKNOWN && !path_exists(item->value) &&
            !invocation_has(invocation, OPT_VERBOSE))
            fail("there is no input file '%s'\n  fix: %s", item->value,
                 *item->value == '/' && !strchr(item->value + 1, '/')
                     ? "if it is a flag for MSVC, remove it"
                     : "if it is part of a path or a value, quote that");
        if (item->role == ROLE_LINK && links)
            check_link_file(item->value);
        if (is_endless(item->value))
            fail("the input %s is a device that never ends\n  fix: name a file", item->value);
        EACH_STRING (output, outputs)
            refuse_overwriting(output, item->value);
    }
}

/* gcc passes over an object or a library in a compile. */
void rewrite_unused_inputs(const struct context *context, struct invocation *invocation)
{
    (void)context;
    bool has_output = invocation_has(invocation, OPT_OUTPUT);
    EACH_ITEM (item, invocation)
        if (has_output && item_is_input(item, ROLE_LINK))
            INVOCATION_DROP(invocation, item,
                            "%s is left out: nothing is linked, and nvcc would count it as a second input",
                            item->value);
}
