/* No path of the build machine's CUDA, or of its sysroot, ends up in a cross-built program. */
#include "base/paths.h"
#include "cmdline/gcc_flags.h"
#include "context/libc.h"
#include "link/passes.h"
#include "probe/libraries.h"

static bool is_of_build_machine(const struct context *context, const char *directory)
{
    if (toolkit_around(directory) || is_one_of_files(directory, context->cuda.directories))
        return true;
    const struct cpu *own = build_platform().cpu;
    if (context->target->platform.cpu == own)
        return false;
    /* The board has these two as well, whatever they hold here. */
    bool is_generic = is_one_of(real_path(directory), "/usr/local/lib /usr/lib");
    const char *library = is_generic ? NULL : first_file(library_files_in(directory, "lib*.so*"));
    return strstr(directory, own->multiarch) || (library && binary_cpu(library) == own);
}

/* Null for a directory that means nothing on the target. */
static const char *on_target(const struct context *context, const char *directory)
{
    if (*directory != '/')
        return directory;
    const char *inside = path_in_sysroot(context, directory);
    if (inside)
        return absolute_path(format("/%s", inside));
    return is_of_build_machine(context, directory) ? NULL : directory;
}

/* The directories of an -rpath in any of its spellings; else null. */
static const char *run_path_of(const struct item *item)
{
    const char *name = item->id == OPT_LINKER_FLAG ? linker_flag_name(item->value) : "";
    if (is_one_of(name, "rpath R"))
        return item->argument;
    return starts_with(name, "R/") ? name + 1 : after_prefix(name, "rpath=");
}

static void rewrite_run_path(const struct context *context, struct invocation *invocation, struct item *item)
{
    const char *list = run_path_of(item);
    /* So CMake marks one that it will replace on installation, and then it insists on finding it
       unchanged. */
    if (ends_with(list, ":"))
        return;
    struct strings kept = {0};
    struct strings directories = strings_split(list, ":");
    EACH_STRING (directory, directories)
        strings_add(&kept, on_target(context, directory));
    if (equal(strings_join(kept, ":"), strings_join(directories, ":")))
        return;
    invocation_note(invocation, "the run path %s %s: it names this machine's files", list,
                    kept.count ? format("becomes %s", strings_join(kept, ":")) : "is left out");
    item_become(item, OPT_LINKER_FLAG, "-rpath");
    item->argument = strings_join(kept, ":");
    if (!kept.count)
        invocation_remove(invocation, item);
}

void rewrite_run_paths(const struct context *context, struct invocation *invocation)
{

    /* The linker takes the variable when there is no -rpath. */
    bool has_run_path = false;
    EACH_ITEM (item, invocation)
        has_run_path |= run_path_of(item) != NULL;
    if (!has_run_path && environment("LD_RUN_PATH"))
        invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath", environment("LD_RUN_PATH"));
    EACH_ITEM (item, invocation)
        if (run_path_of(item))
            rewrite_run_path(context, invocation, item);
}
