/* Paths of the command that mean the target's system, and would lead to this machine's. */
#include "passes/passes.h"

#define SYSTEM_FOLDERS                                                                                       \
    "/usr/include /usr/lib /usr/lib64 /lib /lib64 /usr/local/include /usr/local/lib /usr/local/lib64"

static void follow_as_on_board(const struct context *context, struct invocation *invocation,
                               struct item *item, const char *inside)
{
    const char *path = item_path(item);
    const char *resolved = sysroot_resolve(context->sysroot->root, inside);
    if (!path_exists(resolved) || same_file(resolved, path))
        return;
    invocation_note(invocation, "%s becomes %s: its symlinks are followed as on the board", path, resolved);
    item_set_path(item, resolved);
}

/* A project may itself lie in /opt or /usr/src, and the board have an older copy of it there. */
static bool is_of_the_project(const char *path, struct strings places)
{
    const char *home = path;
    while (!is_one_of(directory_of(home), "/ /usr /usr/local /usr/src /usr/local/src /usr/share /opt"))
        home = directory_of(home);
    EACH_STRING (place, places)
        if (is_within(place, home))
            return true;
    return false;
}

/* The compilers, CUDA and the packages of the build's Python are tools, which other passes know. */
static bool is_of_a_tool(const char *path, bool is_input)
{
    return is_one_of(path, "/usr/lib/gcc* /usr/lib/llvm* /usr/lib/nvidia-cuda-toolkit*") ||
           strstr(path, "-packages/") || below_cuda_headers(path) ||
           toolkit_around(is_input ? directory_of(path) : path);
}

static bool is_in_system_folder(const char *path)
{
    EACH_STRING (folder, strings_split(SYSTEM_FOLDERS, " "))
        if (is_within(path, folder))
            return true;
    return false;
}

/* What `given` means on the board; itself if it is none of the board's. */
static const char *on_board(const struct context *context, struct invocation *invocation, const char *given,
                            bool is_input, struct strings project)
{
    const char *path = *given == '/' ? absolute_path(given) : given;
    if (!is_one_of(path, "/usr/* /opt/* /lib /lib/* /lib64 /lib64/*") || is_of_a_tool(path, is_input) ||
        is_of_the_project(path, project))
        return given;
    const char *multiarch = platform_multiarch(context->target->platform);
    /* rewrite_python has lent this machine's. */
    if (is_file(format("%s/Python.h", path)))
        return given;
    const char *there = sysroot_resolve(context->sysroot->root,
                                        replace_all(path, build_platform().cpu->multiarch, multiarch));
    if (path_exists(there))
        invocation_note(invocation, "%s becomes %s: it means the board's", given, there);
    else if (!is_input && is_in_system_folder(path) && path_exists(path) && !strstr(path, multiarch))
        invocation_warn(invocation,
                        "the sysroot has no %s, and this machine's is not used"
                        "\n  fix: install its package on the board, and copy that again",
                        given);
    else
        return given;
    return there;
}

static bool is_own_libc_headers(const char *path)
{
    return strstr(path, "/usr/") && is_one_of(real_path(path), format("/usr/include /usr/include/%s",
                                                                      build_platform().cpu->multiarch));
}

/* An empty entry is the working directory, so it is kept. */
static void move_variable(const struct context *context, struct invocation *invocation, const char *name,
                          struct strings project)
{
    const char *given = environment(name);
    struct strings kept = {0};
    for (const char *rest = given; rest; rest = after_marker(rest, ":")) {
        const char *directory = slice(rest, strcspn(rest, ":"));
        if (is_own_libc_headers(directory) && !path_in_sysroot(context, directory))
            invocation_note(invocation, "%s is left out of %s: it holds this machine's libc", directory,
                            name);
        else
            strings_add(&kept,
                        project.count ? on_board(context, invocation, directory, false, project) : directory);
    }
    const char *value = strings_join(kept, ":");
    if (!given || equal(value, given))
        return;
    setenv(name, value, 1);
    strings_add(&invocation->exports, format("%s=%s", name, value));
}

/* Without a sysroot, the target's libraries are beside this machine's. lld would not pass over those. */
static void use_targets_multiarch(const struct context *context, struct invocation *invocation,
                                  struct item *item)
{
    const char *own = build_platform().cpu->multiarch;
    const char *targets = context->target->platform.cpu->multiarch;
    if (equal(own, targets) ||
        !is_one_of(absolute_path(item->value), format("/usr/lib/%s /lib/%s", own, own)))
        return;
    const char *path = replace_all(item->value, own, targets);
    invocation_note(invocation, "-L%s becomes %s: it holds this machine's libc", item->value, path);
    item_set_path(item, path);
}

void rewrite_sysroot_paths(const struct context *context, struct invocation *invocation)
{
    struct strings sources = invocation_inputs(invocation, ROLE_SOURCE);
    struct strings project = {0};
    if (has_system_sysroot(context))
        project = STRINGS(absolute_path("."), sources.count ? absolute_path(sources.at[0]) : NULL);

    EACH_STRING (name, STRINGS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"))
        move_variable(context, invocation, name, project);
    EACH_ITEM (item, invocation) {
        const char *path = item_path(item);
        const char *inside = path ? path_in_sysroot(context, path) : NULL;
        if (inside) {
            follow_as_on_board(context, invocation, item, inside);
            continue;
        }
        if (path && item_include_directory(item) && is_own_libc_headers(path)) {
            INVOCATION_DROP(invocation, item,
                            "%s is left out of the include path: it holds this machine's libc", path);
            continue;
        }
        const char *moved = path && project.count
                                ? on_board(context, invocation, path, item->id == OPT_INPUT, project)
                                : path;
        if (moved != path)
            item_set_path(item, moved);
        else if (path && item->id == OPT_LIBRARY_PATH && !uses_sysroot_libc(context))
            use_targets_multiarch(context, invocation, item);
        if (item->id == OPT_LIBRARY_PATH && uses_sysroot_libc(context) &&
            is_file(format("%s/libc.so", item->value)) &&
            !is_within(real_path(item->value), context->sysroot->root)) {
            invocation_warn(invocation, "dropping -L%s: it holds another libc than the sysroot's",
                            item->value);
            invocation_remove(invocation, item);
        }
    }
}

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

/* No path of the build machine's CUDA, or of its sysroot, ends up in a cross-built program. */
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
