/* Paths of the command that mean the target's system, and would lead to this machine's. */
#include "base/paths.h"
#include "context/libc.h"
#include "probe/cuda_headers.h"
#include "rewrite/passes.h"
#include "rewrite/paths.h"

#include <stdlib.h>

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
        invocation_warn(
            invocation,
            "the sysroot has no %s, and this machine's is not used; install its package on the board, "
            "and copy that again",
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

static struct strings places_of_project(const struct invocation *invocation)
{
    struct strings places = STRINGS(absolute_path("."));
    EACH_ITEM (item, invocation)
        if (item_is_input(item, ROLE_SOURCE) && places.count == 1)
            strings_add(&places, absolute_path(item->value));
    return places;
}

void rewrite_sysroot_paths(const struct context *context, struct invocation *invocation)
{
    struct strings project = has_system_sysroot(context) ? places_of_project(invocation) : NO_STRINGS;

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
