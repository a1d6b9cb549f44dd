
#include "export/directory.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/version.h"
#include "context/libc.h"
#include "generate/overlay.h"
#include "generate/relay.h"
#include "generate/toolkit_view.h"
#include "link/cuda_library.h"
#include "probe/binary.h"
#include "probe/libraries.h"

/* Those of the target's own directories, then import libraries for the build machine's others. */
static struct tree library_tree(struct toolkit_directory *directory, struct tree *needed)
{
    const struct context *context = directory->context;
    struct tree tree = {0};
    struct table *names = NULL;
    EACH_STRING (place,
                 strings_concat(context->cuda.directories, toolkit_library_directories(context->toolkit))) {
        bool is_targets = strings_contain(context->cuda.directories, place);
        EACH_STRING (file, directory_names(place)) {
            const char *name = library_name(file);
            if (!toolkit_owns_library(context->toolkit, name))
                continue;
            table_add(&names, name, NULL);
            const char *path = format("%s/%s", place, file);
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
        bool is_driver = is_one_of(name->key, "cuda nvidia-ml");
        tree_add_tree(&tree, is_stub && is_driver ? "stubs" : NULL, one);
        directory->has_stubs |= is_stub;
        const char *soname = is_stub ? binary_soname(library.model ? library.model : library.real) : NULL;
        if (soname)
            tree_add_link(
                needed, soname,
                format("../../lib64/%s%s", is_driver ? "stubs/" : "", cuda_library_file_name(library)));
    }
    directory->has_static_runtime = cuda_library_find(context, "cudart_static", true).real != NULL;
    /* CMake links it whether or not the code uses it. */
    tree_add_text(&tree, "libcudadevrt.a", EMPTY_ARCHIVE);
    tree_add_text(&tree, "stubs/.keep", "");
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
    else if (toolkit->more_includes.count)
        add_links_to_entries(tree, folder, context->cuda.include);
    else
        tree_add_link(tree, folder, context->cuda.include);
}

static void add_target_files(struct tree *tree, struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    const char *folder = directory->target_folder;
    const char *include = format("%s/include", folder);
    add_headers(tree, include, context);
    struct tree needed = {0};
    tree_add_tree(tree, format("%s/lib", folder), library_tree(directory, &needed));
    tree_add_tree(tree, NEEDED_FOLDER, needed);
    tree_add_link(tree, "include", include);
    tree_add_text(
        tree, "version.txt",
        format("CUDA Version %s.%d\n", version_text(context->toolkit->version), context->toolkit->build));
    tree_add_link(tree, "lib64", format("%s/lib", folder));
    tree_add_link(tree, "lib", format("%s/lib", folder));
    EACH_STRING (alias, strings_after(directory->target_names, 1))
        tree_add_link(tree, format("targets/%s", alias), base_name(folder));
}

static struct strings target_names(const struct context *context)
{
    const struct cpu *cpu = context->target->platform.cpu;
    struct strings own = target_cuda_directories(context->target, context->toolkit->version);
    struct strings names = STRINGS(own.count ? own.at[0] : format("%s-linux", cpu->name));
    /* Makefiles and CMake look under one of these names, and nvcc under the other. */
    if (cpu->machine == EM_AARCH64) {
        strings_add_once(&names, "aarch64-linux");
        strings_add_once(&names, "sbsa-linux");
    }
    return names;
}

const char *identity_file(const struct toolkit_directory *directory)
{
    return format("%s/libexec/identity-%s", directory->path, directory->identity);
}

const char *moved_message(const struct toolkit_directory *directory)
{
    return format(
        "nvcc-cross: error: this toolkit directory was written as %s, and has moved; run this again, with "
        "its new path in --cross-toolkit: %s",
        directory->path, directory->frozen->command);
}

const char *shell_guard(const struct toolkit_directory *directory, const char *stop)
{
    return format("[ -e %s ] || {\n    printf '%%s\\n' %s >&2\n    %s 1\n}\n",
                  shell_quoted(identity_file(directory)), shell_quoted(moved_message(directory)), stop);
}

/* A cache in front tells compilers apart by their content, or by their size and time. */
static const char *nvcc_script(const struct toolkit_directory *directory)
{
    const struct frozen *frozen = directory->frozen;
    /* The rest is named too, so that it holds even if the command names another toolkit. */
    struct strings words = STRINGS(own_path(), format("--cross-cuda=%s", directory->path),
                                   format("--cross-target=%s", frozen_target_name(frozen)),
                                   format("--cross-backend=%s", frozen->backend),
                                   frozen->sysroot ? format("--cross-sysroot=%s", frozen->sysroot) : NULL);
    return format("#!/bin/sh\n" NOTICE "%sexec %s \"$@\"\n", shell_guard(directory, "exit"),
                  shell_words(words));
}

const struct toolkit_directory *toolkit_directory_describe(struct tree *tree, const struct context *context,
                                                           const struct frozen *frozen, const char *identity)
{
    struct strings names = target_names(context);
    struct toolkit_directory *directory =
        BOXED(struct toolkit_directory, .context = context, .target = context->target,
              .path = context->settings.toolkit, .frozen = frozen, .identity = identity,
              .target_folder = format("targets/%s", names.at[0]), .target_names = names);
    struct tree overlay = sysroot_overlay(context);
    directory->has_overlay = overlay.entries != NULL;
    tree_add_tree(tree, OVERLAY_FOLDER, overlay);
    if (uses_sysroot_libc(context))
        tree_add_tree(tree, OVERLAY_FOLDER "/headers", header_overlay_tree(context->sysroot));
    if (relay_is_needed(context->linker))
        tree_add_tree(tree, RELAY_FOLDER, relay_tree(context->linker));
    toolkit_view_add(tree, context->toolkit, directory->target_folder);
    add_target_files(tree, directory);

    choose_tools(tree, directory);
    tree_add_text(tree, FROZEN_FILE, frozen_text(frozen));
    tree_add_text(tree, identity_file(directory) + strlen(directory->path) + 1, "");
    tree_add_script(tree, "bin/nvcc", nvcc_script(directory));
    tree_add_text(tree, "toolchain.cmake", cmake_file(directory));
    tree_add_text(tree, "meson.ini", meson_file(directory));
    environment_files_add(tree, directory);
    return directory;
}
