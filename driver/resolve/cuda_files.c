#include "resolve/resolve.h"
#include "toolkit/choices.h"

static struct strings own_directory_names(const struct context *context)
{
    const struct target *target = context->target;
    struct strings names = target_cuda_directories(target, context->toolkit->version);
    if (!names.count && !target_is_foreign(target) && context->toolkit->tree.folder)
        strings_add(&names, context->toolkit->tree.folder);
    return names;
}

/* Only its place tells a Tegra library from an SBSA one. */
static bool is_meant_for_target(const struct context *context, const char *directory)
{
    const struct target *target = context->target;
    const char *folder = cuda_folder_of(real_path(directory));
    struct strings names = own_directory_names(context);
    bool is_sbsa = strstr(folder, "sbsa") ||
                   (context->toolkit->tree.layout == LAYOUT_DEBIAN && strstr(directory, "aarch64"));
    if (strings_contain(names, folder))
        return true;
    if (is_sbsa && target->gpu.number)
        return strings_contain(names, "sbsa-linux");
    if (equal(folder, "aarch64-linux") && target->gpu.number)
        return false;
    return platform_is_linux(target->platform) && !strstr(folder, "android") && !strstr(folder, "qnx");
}

static struct cuda_tree targets_view(const struct context *context, const char *root, enum layout layout)
{
    return cuda_tree_at(root, layout, context->target->platform, own_directory_names(context));
}

/* What shows the runtime there to be Linux's, if the target is Android or QNX; else null. */
static const char *foreign_need(const struct context *context, const char *directory)
{
    struct platform platform = context->target->platform;
    struct strings files = platform_is_linux(platform) ? NO_STRINGS : paths_matching(directory, "libcudart*");
    return files.count ? linux_need(files.at[0], platform.os) : NULL;
}

static bool suits(const struct context *context, struct cuda_runtime runtime, const char *directory)
{
    return runtime.cpu == context->target->platform.cpu &&
           release_suits(context->toolkit->version, runtime.version) && !foreign_need(context, directory);
}

static void add_directory(struct cuda_files *files, const char *directory, bool has_runtime)
{
    if (is_one_of_files(directory, files->directories))
        return;
    EACH_STRING (each, with_stubs(STRINGS(directory)))
        strings_add(&files->directories, is_directory(each) ? each : NULL);
    if (has_runtime && !files->runtime_directory)
        files->runtime_directory = directory;
}

static const char *add_named_directory(struct context *context, const char *named)
{
    const struct cpu *cpu = context->target->platform.cpu;
    const char *objection = NULL;
    EACH_STRING (place, targets_view(context, named, LAYOUT_LOOSE).places) {
        struct cuda_runtime runtime = cuda_runtime_in(place);
        if (suits(context, runtime, place)) {
            add_directory(&context->cuda, place, true);
            return NULL;
        }
        if (runtime.cpu == cpu && foreign_need(context, place))
            objection = format("was built for Linux, as it needs %s\n  note: the target %s is %s",
                               foreign_need(context, place), context->target->name,
                               platform_text(context->target->platform));
        else if (runtime.cpu == cpu)
            objection = format("is from CUDA %s, but the toolkit is CUDA %s",
                               cuda_runtime_version_text(runtime), version_text(context->toolkit->version));
        else if (runtime.cpu && !objection)
            objection = format("is for %s, but the target %s is %s", runtime.cpu->name, context->target->name,
                               cpu->name);
    }
    if (objection)
        return format("the CUDA runtime in --cross-cuda-libs=%s %s\n  fix: name a directory that matches",
                      named, objection);
    struct strings others = paths_matching(named, "lib*.so*");
    if (!others.count || binary_cpu(others.at[0]) != cpu)
        return format("--cross-cuda-libs=%s has no CUDA libraries for %s"
                      "\n  fix: name the directory that holds libcudart",
                      named, cpu->name);
    add_directory(&context->cuda, named, false);
    return NULL;
}

/* A build that knows where the target's CUDA is says so with -L, and the linker looks there first. */
static void add_command_directories(struct context *context, const struct invocation *invocation)
{
    EACH_ITEM (item, invocation) {
        if (item->id != OPT_LIBRARY_PATH || !is_directory(item->value) ||
            !suits(context, cuda_runtime_in(item->value), item->value))
            continue;
        const char *root = toolkit_around(item->value);
        bool is_doubtful = root && (choices_read(root) || !target_is_foreign(context->target) ||
                                    !is_meant_for_target(context, item->value));
        if (!is_doubtful)
            add_directory(&context->cuda, absolute_path(item->value), true);
    }
}

static void add_sysroot_directories(struct context *context)
{
    EACH_STRING (directory, context->sysroot->cuda.places) {
        strings_add(&context->cuda.searched, directory);
        struct cuda_runtime runtime = cuda_runtime_in(directory);
        if (runtime.cpu ? suits(context, runtime, directory)
                        : !strstr(directory + strlen(context->sysroot->root), "cuda"))
            add_directory(&context->cuda, directory, runtime.cpu != NULL);
    }
}

static void add_toolkit_directories(struct context *context)
{
    struct strings places =
        targets_view(context, context->toolkit->tree.root, context->toolkit->tree.layout).places;
    struct strings tried = {0};
    EACH_STRING (place, places) {
        bool is_there = is_directory(place);
        strings_add(&context->cuda.searched, is_there || place == places.at[0] ? place : NULL);
        /* lib, lib64 and the build machine's folder under targets/ are usually one directory. */
        if (!is_there || is_one_of_files(place, tried))
            continue;
        struct cuda_runtime runtime = cuda_runtime_in(place);
        strings_add(&tried, runtime.cpu == context->target->platform.cpu ? NULL : place);
        if (suits(context, runtime, place) && is_meant_for_target(context, place)) {
            add_directory(&context->cuda, place, true);
            return;
        }
    }
}

/* The folder under targets/ that nvcc takes for a compiler's platform, whether or not it exists. */
static const char *nvcc_choice(const struct context *context)
{
    const struct target *target = context->target;
    bool is_arm_linux = target->platform.cpu->machine == EM_AARCH64 && platform_is_linux(target->platform);
    if (is_arm_linux)
        return is_directory(cuda_tree_path(&context->toolkit->tree, "sbsa-linux", "")) ? "sbsa-linux"
                                                                                       : "aarch64-linux";
    if (target->platform.cpu == build_platform().cpu)
        return context->toolkit->tree.folder;
    return target->cuda_directories.count ? target->cuda_directories.at[0] : NULL;
}

/* The target's own folder if it has headers and no libraries for another CPU; else the build machine's. */
static const char *folder_with_headers(const struct context *context)
{
    const struct cuda_tree *tree = &context->toolkit->tree;
    struct strings names = {0};
    EACH_STRING (directory, context->cuda.directories)
        if (equal(directory, cuda_tree_path(tree, cuda_folder_of(directory), "lib")))
            strings_add(&names, cuda_folder_of(directory));
    EACH_STRING (name, strings_concat(names, own_directory_names(context))) {
        const struct cpu *cpu = cuda_runtime_in(cuda_tree_path(tree, name, "lib")).cpu;
        if (is_file(cuda_tree_path(tree, name, "include/cuda_runtime.h")) &&
            (!cpu || cpu == context->target->platform.cpu))
            return name;
    }
    return context->toolkit->tree.folder;
}

static void follow_nvcc_profile(struct context *context)
{
    const struct toolkit *toolkit = context->toolkit;
    struct cuda_files *files = &context->cuda;
    const char *libraries =
        format("%s/lib%s", toolkit->tree.root, context->target->platform.cpu->bits == 64 ? "64" : "");
    const char *folder = toolkit->tree.layout == LAYOUT_TARGETS ? folder_with_headers(context) : NULL;
    files->include = toolkit->tree.include;
    files->nvcc_has_include = toolkit->tree.layout == LAYOUT_FLAT;
    if (folder) {
        files->include = cuda_tree_path(&toolkit->tree, folder, "include");
        files->nvcc_has_include = true;
        files->target_directory = equal(folder, nvcc_choice(context)) ? NULL : folder;
        libraries = cuda_tree_path(&toolkit->tree, folder, "lib");
    } else if (toolkit->tree.layout == LAYOUT_DEBIAN) {
        bool is_installed = equal(context->nvcc, toolkit->nvcc);
        files->nvcc_has_include = is_installed && !context->is_cross && !context->prefers_clang;
        if (!files->nvcc_has_include)
            files->include = tree_cached(cuda_headers_tree(toolkit->tree.include), "headers");
        libraries = is_installed ? toolkit->tree.libraries.at[0] : NULL;
    }
    files->nvcc_directories = with_stubs(STRINGS(libraries));
}

/* A sysroot's CUDA headers are taken only if they are whole, and of nvcc's own release. */
static void prefer_runtime_headers(struct context *context)
{
    struct cuda_files *files = &context->cuda;
    if (!files->runtime_directory || !context->sysroot ||
        !is_within(files->runtime_directory, context->sysroot->root))
        return;
    const char *include = format("%s/include", directory_of(files->runtime_directory));
    if (!is_directory(include) || is_file(format("%s/stdio.h", include)))
        return;
    if (is_file(format("%s/crt/host_config.h", include)) &&
        cuda_headers_version(include) == context->toolkit->version) {
        files->include = include;
        files->nvcc_has_include = false;
    } else {
        files->board_include = include;
    }
}

const char *resolve_cuda_files(struct context *context, struct invocation *invocation)
{
    struct cuda_files *files = &context->cuda;
    const char *named = context->settings.cuda_libs;
    if (!context->toolkit || context->needs_only_headers)
        return NULL;
    strings_add(&files->searched, named);
    const char *missing = named ? add_named_directory(context, named) : NULL;
    if (context->is_cross && intent_links(invocation))
        add_command_directories(context, invocation);
    if (missing)
        return missing;
    if (context->sysroot)
        add_sysroot_directories(context);
    add_toolkit_directories(context);
    if (context->fetched.runtime && !files->runtime_directory && is_directory(context->fetched.runtime))
        add_directory(files, context->fetched.runtime, true);
    EACH_STRING (directory, files->directories) {
        const char *path = format("%s/libcudadevrt.a", directory);
        if (!files->device_runtime && binary_cpu(path) == context->target->platform.cpu)
            files->device_runtime = path;
    }
    if (!files->gathered) {
        files->more_includes = context->toolkit->more_includes;
        follow_nvcc_profile(context);
        prefer_runtime_headers(context);
    }
    return NULL;
}
