#include "probe/sysroot.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/version.h"
#include "target/release.h"

enum { MOST_LINKS = 40 };

const char *sysroot_resolve(const char *root, const char *path)
{
    const char *done = root;
    for (int links = 0; *(path += strspn(path, "/"));) {
        const char *name = slice(path, strcspn(path, "/"));
        const char *next = format("%s/%s", done, name);
        const char *target = links < MOST_LINKS ? link_target(next) : NULL;
        path += strlen(name);
        if (target) {
            links++;
            done = *target == '/' ? root : done;
            path = format("%s/%s", target, path);
        } else if (equal(name, "..")) {
            done = equal(done, root) ? root : directory_of(done);
        } else if (!equal(name, ".")) {
            done = next;
        }
    }
    return done;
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

static void note_driver(struct sysroot *sysroot, const char *file, int cuda)
{
    if (cuda > sysroot->driver_cuda) {
        sysroot->driver = file;
        sysroot->driver_cuda = cuda;
    }
}

/* A driver for another CPU cannot be asked, so its files tell. */
static void find_driver(struct sysroot *sysroot)
{
    const char *release_file = sysroot_resolve(sysroot->root, "etc/nv_tegra_release");
    const UT_string *release = read_file(release_file, MEBIBYTE);
    if (release) {
        int version = VERSION(leading_number(after_marker(utstring_body(release), "# R")),
                              leading_number(after_marker(utstring_body(release), "REVISION: ")) % 1000);
        note_driver(sysroot, release_file, release_of_l4t(version));
    }
    EACH_STRING (directory, sysroot->cuda.places)
        EACH_STRING (driver, paths_matching(directory, "libcuda.so.[0-9][0-9][0-9].*"))
            note_driver(sysroot, driver,
                        release_of_driver(leading_number(after_marker(base_name(driver), ".so."))));
    /* cuda-compat brings a newer driver library to an older system. */
    EACH_STRING (driver, paths_matching(sysroot->root, "usr/local/cuda-*/compat/libcuda.so*"))
        note_driver(sysroot, driver, version_parse(after_marker(driver + strlen(sysroot->root), "cuda-")));
}

const struct sysroot *sysroot_probe(const char *root, struct platform platform)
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
    sysroot->cuda = cuda_tree_at(root, LAYOUT_SYSTEM, platform, NO_STRINGS);
    struct strings gcc_directories =
        sysroot_directories(root, "usr/lib/gcc/*/[0-9]* usr/lib64/gcc/*/[0-9]*", multiarch);
    EACH_STRING (directory, gcc_directories)
        if (platform_of_triple(base_name(directory_of(directory))).cpu == cpu)
            strings_add(&sysroot->gcc_directories, directory);

    /* Any CPU's, so that a tree for the wrong one can be named. */
    struct strings candidates = {0};
    EACH_STRING (directory, sysroot->libraries)
        APPEND(&candidates, format("%s/libc.so.6", directory), format("%s/libc.a", directory));
    strings_extend(&candidates, paths_matching(root, "lib/*-linux-*/libc.so.6"));
    strings_extend(&candidates, paths_matching(root, "usr/lib/*-linux-*/libc.so.6"));
    EACH_STRING (candidate, candidates) {
        const char *path = sysroot_resolve(root, candidate + strlen(root));
        if (!sysroot->libc && is_file(path))
            sysroot->libc = path;
    }
    find_driver(sysroot);
    return sysroot;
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
