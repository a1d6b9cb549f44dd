#include "context/openmp.h"

#include "base/paths.h"
#include "binary/binary.h"

static const char *linker_file(const struct context *context, const char *name)
{
    const char *sysroot = context->sysroot ? format("--sysroot=%s", context->sysroot->root) : NULL;
    return compiler_file(context->linker, STRINGS(sysroot), name);
}

bool linker_finds_libomp(const struct context *context)
{
    return linker_file(context, "libomp.so") || linker_file(context, "libomp.a");
}

struct tree borrowed_libomp(const struct context *context)
{
    /* clang adds the directory of its own only to a link with -fopenmp, and does not list it. */
    const char *own = format("%s/../lib/libomp.so", directory_of(real_path(context->linker->path)));
    const char *library = !context->is_cross && is_file(own) ? own : linker_file(context, "libomp.so.5");
    struct tree tree = {0};
    if (library && !binary_is_foreign(library, context->target->platform.cpu))
        tree_add_link(&tree, "libomp.so", real_path(library));
    return tree;
}
