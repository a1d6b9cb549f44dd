#include "rewrite/paths.h"

#include "cmdline/gcc_flags.h"

const char *item_path(const struct item *item)
{
    if (item_is(item, OPT_LIBRARY_PATH, OPT_PRE_INCLUDE) || item_is_input(item, ROLE_LINK))
        return item->value;
    if (item->id != OPT_LINKER_FLAG)
        return item_include_directory(item);
    const char *name = linker_flag_name(item->value);
    const char *list = equal(name, "rpath-link") ? item->argument : after_prefix(name, "rpath-link=");
    return list && !strchr(list, ':') ? list : NULL;
}

void item_set_path(struct item *item, const char *path)
{
    if (item->argument)
        item->argument = path;
    else
        item->value = format("%.*s%s", (int)(item_path(item) - item->value), item->value, path);
    item_touch(item);
}

struct item *item_precede(struct invocation *invocation, struct item *item, const char *directory)
{
    struct item *copy = invocation_insert(invocation, item, item->id, item->value);
    copy->argument = item->argument;
    item_set_path(copy, directory);
    return copy;
}
