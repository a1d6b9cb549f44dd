/* A header that has left its place in the toolkit is supplied, behind every other directory. That is done
   only for a source that names it, so that other commands stay as they are. */
#include "base/paths.h"
#include "base/version.h"
#include "generate/tree.h"
#include "probe/includes.h"
#include "rewrite/passes.h"

static const struct {
    const char *name, *successor;
} moves[] = {
    {"nvToolsExt.h", "nvtx3/nvToolsExt.h"},
    {"nvToolsExtCuda.h", "nvtx3/nvToolsExtCuda.h"},
    {"nvToolsExtCudaRt.h", "nvtx3/nvToolsExtCudaRt.h"},
    {"nvToolsExtOpenCL.h", "nvtx3/nvToolsExtOpenCL.h"},
    {"nvToolsExtSync.h", "nvtx3/nvToolsExtSync.h"},
    /* These went with texture references, but are often included with no use of those. */
    {"cuda_texture_types.h", "cuda_runtime.h"},
    {"cuda_surface_types.h", "cuda_runtime.h"},
    {"texture_fetch_functions.h", "cuda_runtime.h"},
    {"surface_functions.h", "cuda_runtime.h"},
    {"math_functions.hpp", "cuda_runtime.h"},
    {"device_functions.hpp", "cuda_runtime.h"},
};

static struct strings headers_named(const struct context *context, const struct invocation *invocation,
                                    struct strings names)
{
    struct strings files = {0};
    struct strings directories = {0};
    EACH_ITEM (item, invocation) {
        bool is_read = item_is_input(item, ROLE_SOURCE) || item->id == OPT_PRE_INCLUDE;
        strings_add(&files, is_read ? item->value : item_flag_value(item, "-include", true));
        /* CUDA's own headers are many, and know where the others are. */
        const char *directory = item_include_directory(item);
        if (directory && !same_file(directory, context->cuda.include) && !ends_with(directory, "/cccl"))
            strings_add(&directories, directory);
    }
    return includes_among(names, files,
                          strings_concat(directories, strings_split(environment("CPATH"), ":")));
}

void rewrite_moved_headers(const struct context *context, struct invocation *invocation)
{
    if (!context->toolkit)
        return;
    struct strings names = {0};
    for (size_t i = 0; i < COUNT(moves); i++)
        strings_add(&names, moves[i].name);
    names = headers_named(context, invocation, names);
    struct strings places = strings_concat(STRINGS(context->cuda.include), context->toolkit->more_includes);
    struct tree headers = {0};
    for (size_t i = 0; i < COUNT(moves); i++) {
        if (!strings_contain(names, moves[i].name) ||
            first_file(strings_wrapped("", places, format("/%s", moves[i].name))))
            continue;
        tree_add_text(&headers, moves[i].name, format("#include <%s>\n", moves[i].successor));
        invocation_note(invocation, "%s stands for %s, which CUDA %s has in its place", moves[i].name,
                        moves[i].successor, version_text(context->toolkit->version));
    }
    if (headers.entries)
        invocation_add_pair(invocation, OPT_HOST_FLAG, "-idirafter", tree_cached(headers, "headers"));
}
