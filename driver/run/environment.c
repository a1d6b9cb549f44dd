/* The user's environment goes inside, but for what leads to this machine's tools and libraries. Folders such
   as /usr are the sysroot's there, so only those that are shared need a look. */
#include "base/relatives.h"
#include "probe/repeated_warnings.h"
#include "run/emulator.h"
#include "run/furnishing.h"

#define SEARCH_PATHS                                                                                         \
    "LD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH PKG_CONFIG_PATH "                  \
    "CMAKE_PREFIX_PATH "                                                                                     \
    "CMAKE_LIBRARY_PATH CMAKE_INCLUDE_PATH AMENT_PREFIX_PATH COLCON_PREFIX_PATH PYTHONPATH"
#define CERTIFICATES "/etc/ssl/certs/ca-certificates.crt"

/* A few of its files tell. */
static bool has_own_binaries(const char *folder)
{
    enum { SAMPLE = 64 };
    struct strings names = directory_names(folder);
    for (size_t i = 0; i < names.count; i += 1 + names.count / SAMPLE)
        if (binary_cpu(format("%s/%s", folder, names.at[i])) == build_platform().cpu)
            return true;
    return false;
}

static bool is_shared(const struct root *root, const char *path)
{
    return *path != '/' ||
           equal(path_inside(root, format("%s/.", real_path(path))), format("%s/.", real_path(path)));
}

static bool has_own_python(const char *prefix)
{
    return binary_cpu(format("%s/bin/python3", prefix)) == build_platform().cpu;
}

/* Whether a folder, or the prefix that it is in, holds this machine's programs or libraries. */
static bool is_of_this_machine(const struct root *root, const char *folder)
{
    if (*folder != '/' || !is_shared(root, folder))
        return false;
    /* Those of pyenv and its like are scripts that start this machine's programs, and so are pip's. */
    if (ends_with(folder, "/shims") || ends_with(folder, "/.local/bin"))
        return true;
    const char *part = strstr(folder, "/lib/") ? strstr(folder, "/lib/") : strstr(folder, "/include");
    const char *prefix = part ? slice(folder, (size_t)(part - folder)) : folder;
    if (root_is_emulated(root))
        return has_own_binaries(folder) || has_own_binaries(format("%s/lib", prefix)) ||
               has_own_python(prefix);
    /* With one CPU, a binary may as well have been built inside. Only environments are known by their look.
     */
    if (is_one_of(base_name(prefix), "bin condabin lib lib64"))
        prefix = directory_of(prefix);
    return has_own_python(prefix) || is_directory(format("%s/conda-meta", prefix));
}

static struct strings without_own(const struct root *root, const char *name)
{
    struct strings kept = {0};
    EACH_STRING (folder, strings_split(environment(name), ":"))
        strings_add(&kept, is_of_this_machine(root, folder) ? NULL : folder);
    return kept;
}

static const char *change(const char *name, struct strings folders)
{
    return folders.count ? format("%s=%s", name, strings_join(folders, ":")) : name;
}

/* An environment of conda also sets flags and compilers that name it. */
static struct strings variables_naming(const char *prefix)
{
    struct strings names = {0};
    for (char **entry = environ; *entry; entry++) {
        const char *name = slice(*entry, strcspn(*entry, "="));
        if (strstr(*entry, prefix) && !is_one_of(name, "PATH PWD OLDPWD HOME " SEARCH_PATHS))
            strings_add(&names, name);
    }
    return names;
}

static struct strings without_this_machine(const struct root *root)
{
    struct strings changes =
        STRINGS("LD_PRELOAD", "QEMU_LD_PREFIX", "QEMU_SET_ENV", "PYTHONHOME", "APT_CONFIG");
    EACH_STRING (name, strings_split(SEARCH_PATHS, " "))
        if (without_own(root, name).count != strings_split(environment(name), ":").count)
            strings_add(&changes, change(name, without_own(root, name)));
    EACH_STRING (prefix, STRINGS(environment("CONDA_PREFIX"), environment("VIRTUAL_ENV")))
        if (strlen(prefix) > 1 && is_of_this_machine(root, prefix))
            strings_extend(&changes, variables_naming(prefix));
    EACH_STRING (name, strings_split(
                           "CC CXX FC AR LD CUDACXX CUDAHOSTCXX NVCC NVCC_CCBIN CUDA_NVCC_EXECUTABLE", " ")) {
        const char *value = environment(name);
        if (value && root_is_emulated(root) &&
            (strstr(value, build_platform().cpu->name) ||
             (*value == '/' && is_shared(root, value) && binary_cpu(value) == build_platform().cpu)))
            strings_add(&changes, name);
    }
    /* A company's proxy needs this machine's certificates. */
    for (char **entry = environ; *entry; entry++)
        if (equal(after_marker(*entry, "="), CERTIFICATES))
            strings_add(&changes, replace_all(*entry, CERTIFICATES, PC_ROOT CERTIFICATES));
    if (!environment("SSL_CERT_FILE") && is_file(CERTIFICATES))
        strings_add(&changes, "SSL_CERT_FILE=" PC_ROOT CERTIFICATES);

    /* ~/.local has this machine's modules, and pip must not put the board's there. A copy may have the
     * board's. */
    struct strings copied = paths_matching(root->path, "home/*/.local");
    strings_add(&changes, format("PYTHONUSERBASE=%s",
                                 copied.count ? format(PC_ROOT "%s", copied.at[0]) : "/usr/local"));
    return changes;
}

static const char *search_path(const struct root *root, struct inside_cuda cuda)
{
    struct strings folders = STRINGS(RUN_FILES "/bin");
    EACH_STRING (folder, *root->path ? without_own(root, "PATH") : program_directories())
        if (!*root->path || is_shared(root, folder) ||
            (!strstr(folder, "cuda") && is_directory(sysroot_resolve(root->path, folder)) &&
             !is_one_of(folder, "/usr/* /bin /sbin")))
            strings_add_once(&folders, folder);
    strings_add_once(&folders, cuda.home ? format("%s/bin", cuda.home) : RUN_FILES "/bin");
    EACH_STRING (folder, strings_split("/usr/local/sbin /usr/local/bin /usr/sbin /usr/bin /sbin /bin", " "))
        strings_add_once(&folders, folder);
    return change("PATH", folders);
}

struct strings inside_environment(const struct context *context, const struct root *root,
                                  struct inside_cuda cuda)
{
    struct strings changes = *root->path ? without_this_machine(root) : NO_STRINGS;
    int gpu = context->target->gpu.number;
    strings_add(&changes, search_path(root, cuda));
    if (*root->path)
        EACH_STRING (name, strings_split("CUDA_HOME CUDA_PATH CUDA_ROOT CUDAToolkit_ROOT", " "))
            strings_add(&changes, environment(name) ? change(name, STRINGS(cuda.home)) : NULL);
    if (cuda.has_stand_ins)
        strings_add(&changes,
                    change("LD_LIBRARY_PATH", strings_concat(without_own(root, "LD_LIBRARY_PATH"),
                                                             STRINGS(format("%s/lib64", cuda.home)))));
    /* These would ask the GPU. */
    if (gpu && !environment("TORCH_CUDA_ARCH_LIST"))
        strings_add(&changes, format("TORCH_CUDA_ARCH_LIST=%d.%d", gpu / 10, gpu % 10));
    if (gpu && !environment("CUDA_COMPUTE_CAP"))
        strings_add(&changes, format("CUDA_COMPUTE_CAP=%d", gpu));
    struct strings cpu = *root->path ? NO_STRINGS : qemu_cpu_options(NULL, context->target, "");
    strings_add(&changes,
                cpu.count && !environment("QEMU_CPU") ? format("QEMU_CPU=%s", strings_last(cpu)) : NULL);
    strings_add(&changes, format(BUILD_VARIABLE "=%s", own_run()));
    return changes;
}
