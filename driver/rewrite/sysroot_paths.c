/* Paths of the command that lead into the sysroot, or past it to the build machine's own system. */
#include "base/paths.h"
#include "context/libc.h"
#include "rewrite/passes.h"

static void set_path(struct item *item, const char *path)
{
    if (item->argument)
        item->argument = path;
    else if (item->id == OPT_HOST_FLAG)
        item->value = format("%.*s%s", (int)(item_include_directory(item) - item->value), item->value, path);
    else
        item->value = path;
    item_touch(item);
}

static void follow_as_on_board(const struct context *context, struct invocation *invocation,
                               struct item *item, const char *path)
{
    const char *inside = path_in_sysroot(context, path);
    const char *resolved = inside ? sysroot_resolve(context->sysroot->root, inside) : NULL;
    if (!resolved || !path_exists(resolved) || same_file(resolved, path))
        return;
    invocation_note(invocation, "%s becomes %s: its symlinks are followed as on the board", path, resolved);
    set_path(item, resolved);
}

void rewrite_sysroot_paths(const struct context *context, struct invocation *invocation)
{
    const char *own_headers = format("/usr/include /usr/include/%s", build_platform().cpu->multiarch);
    EACH_ITEM (item, invocation) {
        const char *headers = context->is_cross ? item_include_directory(item) : NULL;
        bool is_library_path = item->id == OPT_LIBRARY_PATH && context->sysroot;
        if (headers && starts_with(headers, "/usr/") && is_one_of(real_path(headers), own_headers)) {
            INVOCATION_DROP(invocation, item,
                            "%s is left out of the include path: it holds this machine's libc", headers);
        } else if (is_library_path && uses_sysroot_libc(context) &&
                   is_file(format("%s/libc.so", item->value)) &&
                   !is_within(real_path(item->value), context->sysroot->root)) {
            invocation_warn(invocation, "dropping -L%s: it holds another libc than the sysroot's",
                            item->value);
            invocation_remove(invocation, item);
        } else if (context->sysroot && (headers || is_library_path || item_is_input(item, ROLE_LINK))) {
            follow_as_on_board(context, invocation, item, headers ? headers : item->value);
        }
    }
}
