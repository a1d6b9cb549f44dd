/* Where clang finds the toolkit and its headers. */
#include "backend/clang/lowering.h"
#include "base/paths.h"
#include "generate/toolkit_view.h"

/* clang wants bin/, include/ and nvvm/ under one root, which conda's and Debian's layouts lack. */
const char *cuda_path_flag(const struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    if (toolkit->tree.layout != LAYOUT_DEBIAN && is_file(format("%s/include/cuda.h", toolkit->tree.root)))
        return format("--cuda-path=%s", toolkit->tree.root);
    struct tree view = {0};
    toolkit_view_add(&view, toolkit, ".");
    tree_add_link(&view, "include", context->cuda.include);
    return format("--cuda-path=%s", tree_cached(view, "toolkits"));
}

/* nvcc names the toolkit's headers with -I, so they come before those of CPATH and -isystem. clang would warn
   of their device code, so for it they are system headers, and only those with a rival are put ahead. */
static void put_toolkit_ahead(struct clang_flags *flags)
{
    const char *include = flags->context->cuda.include;
    struct strings later = strings_split(environment("CPATH"), ":");
    EACH_ITEM (item, flags->invocation) {
        const char *directory =
            item->id == OPT_SYSTEM_INCLUDE ? item->value : item_flag_value(item, "-isystem", true);
        /* gcc then ignores the -I. */
        if (directory && same_file(directory, include))
            return;
        strings_add(&later, item->origin ? directory : NULL);
    }
    struct tree ahead = {0};
    EACH_STRING (directory, later)
        if (!same_file(directory, include))
            EACH_STRING (name, directory_names(directory))
                if (path_exists(format("%s/%s", include, name)))
                    tree_add_link(&ahead, name, format("%s/%s", include, name));
    if (ahead.entries)
        strings_add(&flags->source, format("-I%s", tree_cached(ahead, "headers")));
    EACH_ENTRY (entry, ahead.entries)
        strings_add(&flags->source,
                    format("--system-header-prefix=%s%s", entry->key, *suffix_of(entry->key) ? "" : "/"));
}

void add_headers(struct clang_flags *flags)
{
    const char *include = flags->context->cuda.include;
    /* As a directory of ours, it would break the C++ library's #include_next. */
    if (!equal(include, "/usr/include")) {
        put_toolkit_ahead(flags);
        APPEND(&flags->source, "-isystem", include);
    }
    if (cccl_directory(include))
        APPEND(&flags->source, "-isystem", cccl_directory(include));
}
