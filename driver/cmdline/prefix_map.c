#include "cmdline/prefix_map.h"

#include "cmdline/intent.h"

struct strings prefix_maps(const struct invocation *invocation)
{
    struct strings maps = {0};
    EACH_ITEM (item, invocation)
        strings_add(&maps, item->traits & GCC_MAPS_PATHS ? after_marker(item->value, "=") : NULL);
    return maps;
}

const char *path_mapped(struct strings maps, const char *path)
{
    for (size_t i = maps.count; i--;) {
        const char *sign = strrchr(maps.at[i], '=');
        const char *rest = sign ? after_prefix(path, slice(maps.at[i], (size_t)(sign - maps.at[i]))) : NULL;
        if (rest)
            return format("%s%s", sign + 1, rest);
    }
    return path;
}

const char *mapped_directory(struct strings maps)
{
    /* Compilers take PWD where it is true, which keeps the symlinks that the map was written with. */
    const char *named = environment("PWD");
    named = named && same_file(named, ".") ? named : NULL;
    EACH_STRING (directory, STRINGS(named, real_path(".")))
        if (path_mapped(maps, directory) != directory)
            return path_mapped(maps, directory);
    return NULL;
}

const char *mapped_identity(const struct invocation *invocation)
{
    struct strings maps = prefix_maps(invocation);
    struct strings parts = STRINGS(mapped_directory(maps));
    bool is_relocatable = intent_is_relocatable(invocation);
    EACH_ITEM (item, invocation) {
        if (item->id == OPT_RANDOM_SEED || item_is_flag(item, "-frandom-seed*") ||
            (item->id == OPT_MT && is_relocatable))
            strings_add(&parts, path_mapped(maps, item->value));
        /* A macro that is a path into the build directory counts only where the text uses it. */
        if (item->id == OPT_DEFINE && !strchr(item->value, '/'))
            strings_add(&parts, item->value);
    }
    return fingerprint_text(strings_join(parts, "\n"));
}
