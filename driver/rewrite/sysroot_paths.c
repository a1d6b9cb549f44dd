/* Paths of the command that mean the target's system, and would lead to this machine's. */
#include "base/paths.h"
#include "context/libc.h"
#include "probe/cuda_headers.h"
#include "rewrite/passes.h"
#include "rewrite/paths.h"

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
static bool is_of_a_tool(const struct item *item, const char *path)
{
    return is_one_of(path, "/usr/lib/gcc* /usr/lib/llvm* /usr/lib/nvidia-cuda-toolkit*") ||
           strstr(path, "-packages/") || below_cuda_headers(path) ||
           toolkit_around(item->id == OPT_INPUT ? directory_of(path) : path);
}

static bool is_in_system_folder(const char *path)
{
    EACH_STRING (folder, strings_split(SYSTEM_FOLDERS, " "))
        if (is_within(path, folder))
            return true;
    return false;
}

static void move_into_sysroot(const struct context *context, struct invocation *invocation, struct item *item,
                              struct strings project)
{
    const char *given = item_path(item);
    if (!is_one_of(given, "/usr/* /opt/* /lib /lib/* /lib64 /lib64/*"))
        return;
    const char *path = absolute_path(given);
    const char *multiarch = platform_multiarch(context->target->platform);
    if (is_of_a_tool(item, path) || is_of_the_project(path, project))
        return;
    const char *there = sysroot_resolve(context->sysroot->root,
                                        replace_all(path, build_platform().cpu->multiarch, multiarch));
    if (path_exists(there))
        invocation_note(invocation, "%s becomes %s: it means the board's", given, there);
    else if (item->id != OPT_INPUT && is_in_system_folder(path) && path_exists(path) &&
             !strstr(path, multiarch))
        invocation_warn(
            invocation,
            "the sysroot has no %s, and this machine's is not used; install its package on the board, "
            "and copy that again",
            given);
    else
        return;
    item_set_path(item, there);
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
    const char *own_headers = format("/usr/include /usr/include/%s", build_platform().cpu->multiarch);
    struct strings project = has_system_sysroot(context) ? places_of_project(invocation) : NO_STRINGS;
    EACH_ITEM (item, invocation) {
        const char *path = context->is_cross ? item_path(item) : NULL;
        const char *inside = path ? path_in_sysroot(context, path) : NULL;
        if (inside) {
            follow_as_on_board(context, invocation, item, inside);
            continue;
        }
        if (path && item_include_directory(item) && starts_with(path, "/usr/") &&
            is_one_of(real_path(path), own_headers)) {
            INVOCATION_DROP(invocation, item,
                            "%s is left out of the include path: it holds this machine's libc", path);
            continue;
        }
        if (path && project.count)
            move_into_sysroot(context, invocation, item, project);
        if (item->id == OPT_LIBRARY_PATH && uses_sysroot_libc(context) &&
            is_file(format("%s/libc.so", item->value)) &&
            !is_within(real_path(item->value), context->sysroot->root)) {
            invocation_warn(invocation, "dropping -L%s: it holds another libc than the sysroot's",
                            item->value);
            invocation_remove(invocation, item);
        }
    }
}
