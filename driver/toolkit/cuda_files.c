/* The target's CUDA headers and libraries, in the places where builds look for them. */
#include "passes/cuda_library.h"
#include "probe/libraries.h"
#include "resolve/libc.h"
#include "toolkit/directory.h"

/* A board's CUDA has libraries that this machine's has not, such as libcudla. */
static bool holds_only_cuda(const struct context *context, const char *place)
{
    const char *runtime = context->cuda.runtime_directory;
    return runtime && strings_contain(with_stubs(STRINGS(runtime)), place) &&
           !is_one_of_files(runtime, sysroot_link_directories(context)) && !strstr(runtime, "-linux-gnu");
}

static struct strings cuda_libraries_in(const struct context *context, const char *place)
{
    bool takes_all = holds_only_cuda(context, place) && context->is_cross;
    struct strings files = {0};
    EACH_STRING (file, library_files_in(place, "lib*")) {
        const char *name = library_name(file);
        if (is_jetsons_libjpeg(file))
            continue;
        if (toolkit_owns_library(context->toolkit, name) || (takes_all && name))
            strings_add(&files, file);
    }
    return files;
}

/* Those of the target's own directories, then import libraries for the build machine's others. */
static struct tree library_tree(const struct context *context)
{
    struct tree tree = {0};
    struct table *names = NULL;
    EACH_STRING (place,
                 strings_concat(context->cuda.directories, toolkit_library_directories(context->toolkit))) {
        bool is_targets = strings_contain(context->cuda.directories, place);
        EACH_STRING (path, cuda_libraries_in(context, place)) {
            const char *file = base_name(path);
            table_add(&names, library_name(file), NULL);
            if (context->sysroot && is_within(path, context->sysroot->root))
                path = sysroot_resolve(context->sysroot->root, path + strlen(context->sysroot->root));
            /* A stub under its soname keeps to its folder, which is never on a library path at run time. */
            if (is_targets)
                tree_add_link(&tree, format("%s%s", is_stub_directory(place) ? "stubs/" : "", file), path);
        }
    }
    EACH_ENTRY (name, names) {
        struct cuda_library library = cuda_library_find(context, name->key, false);
        if (!library.real && !library.model)
            continue;
        bool is_stub = library.model || is_stub_directory(directory_of(library.real));
        struct tree one = {0};
        cuda_library_add(&one, context, library);
        tree_add_tree(&tree, is_stub && is_driver_library(name->key) ? "stubs" : NULL, one);
    }
    /* CMake links the first whether or not the code uses it. Builds look for the second before they link it,
       and then get the shared runtime: see passes/gathered_libraries.c. */
    tree_add_text(&tree, "libcudadevrt.a", EMPTY_ARCHIVE);
    if (table_has(tree.entries, "libcudart.so"))
        tree_add_text(&tree, "libcudart_static.a", EMPTY_ARCHIVE);
    /* Builds look for these too, which on Android and QNX are part of libc. */
    EACH_STRING (name, context->target->absent_libraries)
        tree_add_text(&tree, format("lib%s.a", name), EMPTY_ARCHIVE);
    tree_add_text(&tree, "stubs/.keep", "");
    return tree;
}

struct tree stand_ins_tree(const struct context *context)
{
    struct tree tree = {0};
    struct table *names = NULL;
    EACH_STRING (place, toolkit_library_directories(context->toolkit))
        EACH_STRING (path, cuda_libraries_in(context, place)) {
            const char *name = library_name(path);
            const char *model =
                table_add(&names, name, NULL) ? cuda_library_find(context, name, false).model : NULL;
            const char *soname = model ? binary_soname(model) : NULL;
            const char *needed = soname ? model_needed_by(context, model) : NULL;
            /* The runtime looks for the driver, and must hear that there is none. */
            if (soname && !strchr(soname, '/'))
                tree_add_bytes(&tree, soname,
                               stand_in_library(model, needed ? binary_soname(needed) : NULL, context->linker,
                                                !is_driver_library(name)));
        }
    return tree;
}

static void add_links_to_entries(struct tree *tree, const char *folder, const char *directory)
{
    EACH_STRING (name, directory_names(directory))
        tree_add_link(tree, format("%s/%s", folder, name), format("%s/%s", directory, name));
}

static void add_headers(struct tree *tree, const char *folder, const struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    EACH_STRING (directory, toolkit->more_includes)
        add_links_to_entries(tree, folder, directory);
    /* Debian's own directory also holds the build machine's libc, and ours for it is in a cache. */
    if (toolkit->tree.layout == LAYOUT_DEBIAN)
        tree_add_tree(tree, folder, cuda_headers_tree(toolkit->tree.include));
    else if (toolkit->more_includes.count || context->cuda.board_include)
        add_links_to_entries(tree, folder, context->cuda.include);
    else
        tree_add_link(tree, folder, context->cuda.include);
    if (context->cuda.board_include)
        add_links_to_entries(tree, folder, context->cuda.board_include);
}

void export_cuda_files(struct tree *tree, struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    const char *folder = directory->target_folder;
    directory->has_static_runtime = cuda_library_find(context, "cudart_static", true).real != NULL;
    add_headers(tree, format("%s/include", folder), context);
    tree_add_tree(tree, format("%s/lib", folder), library_tree(context));
    tree_add_link(tree, "include", format("%s/include", folder));
    tree_add_link(tree, "lib64", format("%s/lib", folder));
    tree_add_link(tree, "lib", format("%s/lib", folder));
    EACH_STRING (alias, strings_after(directory->target_names, 1))
        tree_add_link(tree, format("targets/%s", alias), base_name(folder));
    /* For CMake the directory is also a root, under which it tries a project's hint of /usr/local/cuda. */
    EACH_STRING (name, STRINGS("include", "lib64", "targets"))
        tree_add_link(tree, format("usr/local/cuda/%s", name), format("../../../%s", name));
    tree_add_text(
        tree, "version.txt",
        format("CUDA Version %s.%d\n", version_text(context->toolkit->version), context->toolkit->build));
}
