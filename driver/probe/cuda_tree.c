#include "probe/cuda_tree.h"

#include "probe/libraries.h"
#include "probe/sysroot.h"
#include "target/release.h"

/* @ stands for the multiarch name. */
#define SYSTEM_PLACES                                                                                        \
    "usr/local/cuda/lib64 usr/local/cuda/lib usr/local/cuda/targets/*/lib usr/local/cuda-*/targets/*/lib "   \
    "usr/local/cuda-*/lib64 usr/local/cuda-*/lib opt/cuda/lib64 usr/lib/@/tegra usr/lib/@/nvidia "           \
    "usr/lib/@/nvidia/current opt/nvidia/l4t-gpu-libs/* usr/lib/@ usr/lib64 usr/lib"

static struct strings places_in(const struct cuda_tree *tree, struct platform platform,
                                struct strings folders)
{
    const char *root = tree->root;
    const char *multiarch = format("lib/%s", platform.cpu->multiarch);
    if (tree->layout == LAYOUT_SYSTEM)
        return sysroot_directories(root, SYSTEM_PLACES, platform_multiarch(platform));
    struct strings places = STRINGS(tree->layout == LAYOUT_LOOSE ? root : NULL);
    EACH_STRING (folder, folders)
        strings_add(&places, cuda_tree_path(tree, folder, "lib"));
    EACH_STRING (other, paths_matching(root, "targets/*/lib"))
        strings_add_once(&places, other);
    strings_extend(&places, paths_under(root, STRINGS("lib64", multiarch)));
    if (!equal(root, "/usr"))
        APPEND(&places, format("%s/lib", root), format("%s/lib32", root));
    if (tree->layout == LAYOUT_LOOSE) {
        strings_extend(&places, paths_matching(root, "nvidia/*/lib"));
        strings_add(&places, format("%s/usr/%s", root, multiarch));
    }
    return places;
}

struct cuda_tree cuda_tree_at(const char *root, enum layout layout, struct platform platform,
                              struct strings folders)
{
    struct cuda_tree tree = {.root = root, .layout = layout};
    if (layout == LAYOUT_FLAT && is_directory(format("%s/targets", root)))
        tree.layout = LAYOUT_TARGETS;
    if (tree.layout == LAYOUT_TARGETS)
        EACH_STRING (folder, folders)
            if (!tree.folder && is_directory(cuda_tree_path(&tree, folder, "")))
                tree.folder = folder;
    const char *base = tree.folder ? format("%s/targets/%s", root, tree.folder) : root;
    tree.include = format("%s/include", base);
    tree.libraries =
        paths_under(base, layout == LAYOUT_DEBIAN ? STRINGS(format("lib/%s", platform.cpu->multiarch))
                                                  : STRINGS("lib64", "lib"));
    tree.places = places_in(&tree, platform, folders);
    return tree;
}

const char *cuda_tree_path(const struct cuda_tree *tree, const char *folder, const char *part)
{
    return format("%s/targets/%s/%s", tree->root, folder, part);
}

const char *cuda_folder_of(const char *directory)
{
    return base_name(directory_of(directory));
}

struct strings with_stubs(struct strings directories)
{
    struct strings both = {0};
    EACH_STRING (directory, directories)
        APPEND(&both, directory, format("%s/stubs", directory));
    return both;
}

bool is_stub_directory(const char *directory)
{
    return ends_with(directory, "/stubs");
}

const char *cccl_directory(const char *include)
{
    const char *path = format("%s/cccl", include);
    return is_directory(path) ? path : NULL;
}

/* A wrapper named nvcc in ~/bin does not make ~/lib a part of CUDA. */
static bool is_toolkit_root(const char *root)
{
    EACH_STRING (part, strings_split("bin/nvcc.profile nvvm targets include/cuda_runtime.h", " "))
        if (path_exists(format("%s/%s", root, part)))
            return is_file(format("%s/bin/nvcc", root));
    return false;
}

static const char *toolkit_above(const char *directory)
{
    const char *root = directory;
    for (int levels = 0; levels < 4 && !is_one_of(root = directory_of(root), "/ /usr /usr/local"); levels++) {
        bool is_toolkit_folder =
            is_one_of(directory + strlen(root), "/lib /lib/stubs /lib64 /lib64/stubs /lib32 /include "
                                                "/include/cccl /targets/* /nvvm/lib* /extras/*");
        if (is_toolkit_folder && !ends_with(directory_of(root), "/targets") && is_toolkit_root(root))
            return root;
    }
    return NULL;
}

const char *toolkit_around(const char *directory)
{
    if (!strstr(directory, "lib") && !strstr(directory, "include"))
        return NULL;
    const char *root = toolkit_above(absolute_path(directory));
    return root ? root : toolkit_above(real_path(directory));
}

int cuda_headers_version(const char *include)
{
    const char *value = after_marker(read_text(format("%s/cuda_runtime_api.h", include), 8 * MEBIBYTE),
                                     "#define CUDART_VERSION");
    int number = value ? leading_number(value + strspn(value, BLANKS)) : 0;
    return VERSION(number / 1000, number % 1000 / 10);
}

struct cuda_runtime cuda_runtime_in(const char *directory)
{
    struct cuda_runtime runtime = {0};
    const char *shared = shared_library_in(directory, "cudart");
    runtime.cpu = binary_cpu(shared ? shared : format("%s/libcudart_static.a", directory));
    if (!runtime.cpu)
        return runtime;
    const char *release = shared ? after_marker(base_name(real_path(shared)), ".so.") : NULL;
    const char *soname = shared && !release ? binary_soname(shared) : NULL;
    runtime.version = version_parse(soname ? after_marker(soname, ".so.") : release);
    runtime.has_minor =
        !release_has(runtime.version, HAS_STABLE_RUNTIME) || strings_split(release, ".").count > 2;
    if (!runtime.version)
        runtime.version = cuda_headers_version(format("%s/../include", directory));
    return runtime;
}

const char *cuda_runtime_version_text(struct cuda_runtime runtime)
{
    return runtime.has_minor ? version_text(runtime.version) : format("%d", VERSION_MAJOR(runtime.version));
}

bool is_jetsons_libjpeg(const char *path)
{
    return equal(library_name(path), "nvjpeg") && equal(binary_soname(path), "libnvjpeg.so");
}

const char *below_cuda_headers(const char *directory)
{
    const char *last = NULL;
    for (const char *at = directory; (at = strstr(at, "include")); at++)
        last = at;
    const char *rest = last ? last + strlen("include") : NULL;
    if (!rest || (*rest && *rest != '/'))
        return NULL;
    const char *folder = slice(directory, (size_t)(rest - directory));
    bool is_cudas = path_exists(folder)
                        ? is_file(format("%s/cuda_runtime.h", folder)) && toolkit_around(folder)
                        : is_one_of(folder, "/usr/local/cuda/* /usr/local/cuda-* /opt/cuda/*") &&
                              !strstr(folder, "/extras/") && !strstr(folder, "/samples/");
    return !is_cudas ? NULL : made_of(rest, "/") ? "" : rest;
}
