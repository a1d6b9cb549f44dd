#include "toolkit/directory.h"

#include "passes/passes.h"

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

static struct strings package_directories(const struct context *context)
{
    const char *root = uses_sysroot_libc(context) ? context->sysroot->root : "";
    if (!*root &&
        context->target->platform.os != OS_GLIBC) /* which this machine's multiarch libraries are for */
        return STRINGS("/usr/share/pkgconfig");
    struct strings libraries = *root
                                   ? context->sysroot->libraries
                                   : STRINGS(format("/usr/lib/%s", context->target->platform.cpu->multiarch));
    return strings_wrapped("", strings_concat(libraries, STRINGS(format("%s/usr/share", root))),
                           "/pkgconfig");
}

struct toolkit_directory toolkit_directory_for(const struct context *context)
{
    struct strings names = target_names(context);
    return (struct toolkit_directory){.context = context,
                                      .target = context->target,
                                      .target_folder = format("targets/%s", names.at[0]),
                                      .target_names = names};
}

const struct toolkit_directory *toolkit_directory_describe(struct tree *tree, const struct context *context,
                                                           const struct choices *choices,
                                                           const char *identity)
{
    static exporter *const exporters[] = {export_cuda_files,      export_emulator, export_programs,
                                          export_machine_scripts, export_cmake,    export_meson,
                                          export_conan,           export_clangd,   export_environment};
    const char *path = context->settings.toolkit;
    struct toolkit_directory *directory = NEW(struct toolkit_directory);
    *directory = toolkit_directory_for(context);
    directory->path = path;
    directory->front = (struct front){.directory = path, .identity = identity, .command = choices->command};
    directory->stamp = fingerprint_text(strings_join(STRINGS(identity, choices->sources_stamp), " "));
    directory->nvcc = format("%s/bin/nvcc", path);
    directory->package_directories = package_directories(context);
    tree_add_text(tree, CHOICES_FILE, choices_text(choices));
    tree_add_text(tree, identity_file(&directory->front) + strlen(path) + 1, "");
    /* The target is named too, so that it holds even if a command names another toolkit. */
    add_front(
        tree, directory, "bin/nvcc", "nvcc",
        STRINGS(format("--cross-target=%s", choices_target_name(choices)),
                format("--cross-backend=%s", choices->settings.backend),
                choices->settings.sysroot ? format("--cross-sysroot=%s", choices->settings.sysroot) : NULL));
    for (size_t i = 0; i < COUNT(exporters); i++)
        exporters[i](tree, directory);
    tree_add_tree(tree, OVERLAY_FOLDER, sysroot_overlay(context));
    if (uses_sysroot_libc(context))
        tree_add_tree(tree, OVERLAY_FOLDER "/headers", header_overlay_tree(context->sysroot));
    if (context->prefers_clang)
        tree_add_tree(tree, OPENMP_FOLDER, borrowed_libomp(context));
    if (relay_is_needed(context->linker))
        tree_add_tree(tree, RELAY_FOLDER, relay_tree(context->linker));
    toolkit_view_add(tree, context->toolkit, directory->target_folder);
    return directory;
}
