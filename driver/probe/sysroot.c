#include "probe/sysroot.h"

#include "probe/libraries.h"
#include "run/programs.h"
#include "target/release.h"

#include <sys/param.h>

const char *sysroot_resolve(const char *root, const char *path)
{
    return sysroot_trace(root, path, NULL);
}

static const char *traced_link(const char *path, void *directories)
{
    if (directories)
        table_add(directories, directory_of(path), NULL);
    return link_target(path);
}

const char *sysroot_trace(const char *root, const char *path, struct table **directories)
{
    return follow_links(root, path, traced_link, (void *)directories);
}

static void add_directory(const char *root, const char *path, struct strings *list)
{
    const char *resolved = sysroot_resolve(root, path);
    if (is_directory(resolved))
        strings_add_once(list, resolved);
}

/* Only the part of a pattern from the first '*' on is matched. */
struct strings sysroot_directories(const char *root, const char *patterns, const char *multiarch)
{
    struct strings found = {0};
    EACH_STRING (pattern, strings_split(replace_all(patterns, "@", multiarch), " ")) {
        const char *star = strchr(pattern, '*');
        if (!star) {
            add_directory(root, pattern, &found);
            continue;
        }
        const char *fixed = directory_of(slice(pattern, (size_t)(star - pattern)));
        struct strings matches = paths_matching(sysroot_resolve(root, fixed), pattern + strlen(fixed) + 1);
        EACH_STRING (match, matches)
            add_directory(root, match + strlen(root), &found);
    }
    return found;
}

/* Where the first of those paths leads that is a file. Their directories hold no symlink to follow. */
static const char *first_resolved(const char *root, struct strings paths)
{
    EACH_STRING (candidate, paths) {
        const char *path =
            link_target(candidate) ? sysroot_resolve(root, candidate + strlen(root)) : candidate;
        if (is_file(path))
            return path;
    }
    return NULL;
}

static const char *library_of(const struct sysroot *sysroot, const char *soname)
{
    return first_resolved(sysroot->root, strings_wrapped("", sysroot->libraries, format("/%s", soname)));
}

static void note_driver(struct sysroot *sysroot, const char *file, int cuda)
{
    if (cuda > sysroot->driver_cuda) {
        sysroot->driver = file;
        sysroot->driver_cuda = cuda;
    }
}

const char *l4t_release(const char *text)
{
    int version = VERSION(leading_number(after_marker(text, "# R")),
                          leading_number(after_marker(text, "REVISION: ")) % 1000);
    return version ? version_text(version) : NULL;
}

struct strings toolkits_in(const char *root, const struct cpu *cpu)
{
    struct strings homes = {0};
    EACH_STRING (
        folder,
        sysroot_directories(root, "usr/local/cuda usr/local/cuda-* opt/cuda usr/lib/nvidia-cuda-toolkit", ""))
        if (binary_cpu(original_of(format("%s/bin/nvcc", folder))) == cpu)
            strings_add(&homes, folder + strlen(root));
    return homes;
}

const char *nvcc_build_at(const char *root, const char *home)
{
    static const char banner[] = "Cuda compilation tools, release ";
    struct mapping file = map_file(original_of(format("%s%s/bin/nvcc", root, home)));
    const char *found = file.size ? memmem(file.bytes, file.size, banner, strlen(banner)) : NULL;
    const char *text = found ? slice(found, strnlen(found, file.size - (size_t)(found - file.bytes))) : NULL;
    unmap_file(file);
    const char *version = after_marker(text, ", V");
    return version ? slice(version, strspn(version, DIGITS ".")) : NULL;
}

/* A driver for another CPU cannot be asked, so its files tell. */
static void find_driver(struct sysroot *sysroot)
{
    const char *release_file = sysroot_resolve(sysroot->root, "etc/nv_tegra_release");
    const char *release = read_text(release_file, MEBIBYTE);
    sysroot->l4t = l4t_release(release);
    if (release)
        note_driver(sysroot, release_file, release_of_l4t(version_parse(sysroot->l4t)));
    EACH_STRING (directory, sysroot->cuda.places)
        EACH_STRING (driver, library_files_in(directory, "libcuda.so.[0-9][0-9][0-9].*"))
            note_driver(sysroot, driver,
                        release_of_driver(leading_number(after_marker(base_name(driver), ".so."))));
    /* cuda-compat brings a newer driver library to an older system, in compat or compat_orin. */
    EACH_STRING (driver, paths_matching(sysroot->root, "usr/local/cuda-*/compat*/libcuda.so*"))
        note_driver(sysroot, driver, version_parse(after_marker(driver + strlen(sysroot->root), "cuda-")));
}

struct sysroot *sysroot_probe_libc(const char *root, struct platform platform)
{
    struct sysroot *sysroot = NEW(struct sysroot);
    sysroot->root = root = real_path(root);
    const struct cpu *cpu = platform.cpu;
    const char *multiarch = platform_multiarch(platform);
    sysroot->c_includes =
        sysroot_directories(root, "usr/local/include usr/include/@ usr/include include", multiarch);
    sysroot->libraries =
        sysroot_directories(root,
                            cpu->bits == 64 ? "usr/local/lib usr/lib/@ lib/@ usr/lib64 lib64 usr/lib lib"
                                            : "usr/local/lib usr/lib/@ lib/@ usr/lib lib",
                            multiarch);
    struct strings gcc_directories =
        sysroot_directories(root, "usr/lib/gcc/*/[0-9]* usr/lib64/gcc/*/[0-9]*", multiarch);
    EACH_STRING (directory, gcc_directories)
        if (platform_of_triple(base_name(directory_of(directory))).cpu == cpu)
            strings_add(&sysroot->gcc_directories, directory);

    EACH_STRING (name, STRINGS("libc.so.6", "libc.a"))
        sysroot->libc = sysroot->libc ? sysroot->libc : library_of(sysroot, name);
    /* Any CPU's, so that a tree for the wrong one can be named. */
    EACH_STRING (pattern, STRINGS("lib/*-linux-*/libc.so.6", "usr/lib/*-linux-*/libc.so.6"))
        sysroot->libc = sysroot->libc ? sysroot->libc : first_resolved(root, paths_matching(root, pattern));
    return sysroot;
}

const struct sysroot *sysroot_probe(const char *root, struct platform platform)
{
    struct sysroot *sysroot = sysroot_probe_libc(root, platform);
    sysroot->cuda = cuda_tree_at(sysroot->root, LAYOUT_SYSTEM, platform, NO_STRINGS);
    find_driver(sysroot);
    return sysroot;
}

static const char *os_release_value(const char *text, const char *key)
{
    const char *value = after_marker(format("\n%s", text), format("\n%s=", key));
    return value ? strings_join(strings_split(first_line(value), "\"'" BLANKS), "") : "";
}

const char *sysroot_os_release(const struct sysroot *sysroot)
{
    EACH_STRING (path, STRINGS("etc/os-release", "usr/lib/os-release")) {
        const char *file = read_text(sysroot_resolve(sysroot->root, path), MEBIBYTE);
        const char *id = file ? os_release_value(file, "ID") : "";
        if (*id)
            return format("%s%s", id, os_release_value(file, "VERSION_ID"));
    }
    return NULL;
}

bool sysroot_is_only_libc(const struct sysroot *sysroot)
{
    return sysroot->libc && !sysroot->l4t && !library_of(sysroot, "libstdc++.so.6") &&
           !library_of(sysroot, "libgcc_s.so.1") && !sysroot_os_release(sysroot);
}

static const char *newest_version(struct strings versions, const char *family)
{
    const char *newest = NULL;
    EACH_STRING (version, versions) {
        const char *number = after_prefix(version, family);
        if (number && made_of(number, DIGITS ".") && (!newest || strverscmp(version, newest) > 0))
            newest = version;
    }
    return newest;
}

struct strings sysroot_symbol_versions(const struct sysroot *sysroot)
{
    struct strings versions = {0};
    /* In some releases of glibc, only libm has the newest version. */
    EACH_STRING (library,
                 STRINGS(library_of(sysroot, "libc.so.6"), library_of(sysroot, "libm.so.6"),
                         library_of(sysroot, "libstdc++.so.6"), library_of(sysroot, "libgcc_s.so.1")))
        strings_extend(&versions, object_read(library, READ_HEADERS)->defined_versions);
    struct strings newest = {0};
    EACH_STRING (family, STRINGS("GLIBC_", "GLIBCXX_", "CXXABI_", "GCC_"))
        strings_add(&newest, newest_version(versions, family));
    return newest;
}

int sysroot_cuda(const struct sysroot *sysroot, const struct cpu *cpu, int version)
{
    int first = 0;
    EACH_STRING (directory, sysroot->cuda.places) {
        struct cuda_runtime runtime = cuda_runtime_in(directory);
        if (runtime.cpu != cpu || !runtime.version)
            continue;
        /* A soname gives only the major number, so the driver has to tell the rest. */
        int release = !runtime.has_minor && release_suits(sysroot->driver_cuda, runtime.version)
                          ? MAX(sysroot->driver_cuda, runtime.version)
                          : runtime.version;
        if (!version || release_suits(version, release))
            return release;
        first = first ? first : release;
    }
    return first;
}

const char *sysroot_gcc_directory(const struct sysroot *sysroot, int gcc_version)
{
    const char *best = NULL;
    EACH_STRING (directory, sysroot->gcc_directories) {
        if (!sysroot_cxx_includes(sysroot, directory).count)
            continue;
        best = directory;
        /* Headers from a newer gcc may use what this one lacks. */
        if (!gcc_version || leading_number(base_name(directory)) <= VERSION_MAJOR(gcc_version))
            break;
    }
    return best;
}

struct strings sysroot_cxx_includes(const struct sysroot *sysroot, const char *gcc_directory)
{
    if (!gcc_directory)
        return NO_STRINGS;
    const char *patterns =
        "usr/include/c++/# usr/include/@/c++/# usr/include/c++/#/@ usr/include/c++/#/backward";
    return sysroot_directories(sysroot->root, replace_all(patterns, "#", base_name(gcc_directory)),
                               base_name(directory_of(gcc_directory)));
}

static void read_configuration(const char *root, const char *pattern, struct table **seen,
                               struct strings *found)
{
    struct strings files = paths_matching(sysroot_resolve(root, directory_of(pattern)), base_name(pattern));
    for (size_t i = files.count; i--;) {
        const char *path = sysroot_resolve(root, files.at[i] + strlen(root));
        if (!table_add(seen, path, NULL))
            continue;
        EACH_STRING (line, strings_split(read_text(path, MEBIBYTE), "\r\n")) {
            struct strings words = strings_split(slice(line, strcspn(line, "#")), BLANKS ":,");
            bool includes = words.count && equal(words.at[0], "include");
            EACH_STRING (word, strings_after(words, includes)) {
                if (includes)
                    read_configuration(root, *word == '/' ? word : format("/etc/%s", word), seen, found);
                else if (strchr(word, '/'))
                    strings_add(found, sysroot_resolve(root, strchr(word, '/')));
            }
        }
    }
}

static struct strings configured_directories(const struct sysroot *sysroot, struct platform platform)
{
    struct table *seen = NULL;
    struct strings named = {0};
    read_configuration(sysroot->root, "/etc/ld.so.conf", &seen, &named);
    read_configuration(sysroot->root, "/etc/ld.so.conf.d/*.conf", &seen, &named);
    return strings_concat(named, sysroot_directories(sysroot->root,
                                                     "usr/lib/@/nvidia usr/lib/@/tegra usr/lib/@/tegra-egl",
                                                     platform_multiarch(platform)));
}

struct strings loader_directories(const struct sysroot *sysroot, struct platform platform)
{
    struct strings directories = {0};
    EACH_STRING (directory, configured_directories(sysroot, platform))
        if (is_directory(directory) && !strings_contain(sysroot->libraries, directory))
            strings_add_once(&directories, directory);
    return directories;
}

struct strings loader_search_path(const struct sysroot *sysroot, struct platform platform)
{
    struct strings path = {0};
    if (sysroot)
        EACH_STRING (directory, configured_directories(sysroot, platform))
            strings_add_once(&path, directory + strlen(sysroot->root));
    /* Every distribution but Red Hat's lists it, and a copy may have no /etc. */
    if (!sysroot || !is_directory(sysroot_resolve(sysroot->root, "etc/ld.so.conf.d")))
        strings_add_once(&path, "/usr/local/lib");
    const char *own = "/lib/@ /usr/lib/@ /lib /usr/lib";
    if (!sysroot)
        own = "/lib/@ /usr/lib/@ /usr/lib64 /usr/lib";
    else if (strstr(sysroot->libc + strlen(sysroot->root), "/lib64/"))
        own = "/lib64 /usr/lib64 /lib /usr/lib";
    EACH_STRING (directory, strings_split(replace_all(own, "@", platform_multiarch(platform)), " "))
        strings_add_once(&path, directory);
    return path;
}
