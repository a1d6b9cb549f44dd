#include "context/generated.h"

const char *generated_directory(const struct context *context, struct tree tree, const char *folder,
                                const char *kind)
{
    if (!tree.entries)
        return NULL;
    const char *own = context->directory ? format("%s/%s", context->directory, folder) : NULL;
    return own && tree_is_written(tree, own) ? own : tree_cached(tree, kind);
}
