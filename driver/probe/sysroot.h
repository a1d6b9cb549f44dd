/* A target's root file system, which may have been copied from a board with its absolute symlinks. */
#pragma once

#include "probe/cuda_tree.h"

struct sysroot {
    const char *root;
    struct strings c_includes; /* each list holds directories that exist, in search order */
    struct strings libraries;
    struct cuda_tree cuda;
    struct strings gcc_directories; /* usr/lib/gcc/TRIPLE/VERSION, newest first */
    const char *libc;               /* null if it has none */
    const char *driver;             /* the file that tells the GPU driver's version, or null */
    int driver_cuda;                /* the newest CUDA release that the driver was made for */
    const char *l4t;                /* from /etc/nv_tegra_release: 36.4; or null */
};

const struct sysroot *sysroot_probe(const char *root, struct platform platform);
/* The same without its CUDA and its driver, which take longer to find. */
struct sysroot *sysroot_probe_libc(const char *root, struct platform platform);

/* ID and VERSION_ID of its os-release file, such as ubuntu22.04; null if it has none. */
const char *sysroot_os_release(const struct sysroot *sysroot);
/* Whether it is a C library and no more, as cross compilers come with, and not a copy of a system. */
bool sysroot_is_only_libc(const struct sysroot *sysroot);
/* The newest of each family that its C and C++ libraries define. */
struct strings sysroot_symbol_versions(const struct sysroot *sysroot);
/* The release of its CUDA runtime that suits the toolkit `version`, or else of its first; 0 if it has
   none. */
int sysroot_cuda(const struct sysroot *sysroot, const struct cpu *cpu, int version);

/* 36.4 for the text of /etc/nv_tegra_release; null if it names none, or for null. */
const char *l4t_release(const char *text);
/* The paths in the tree, each once, of the toolkits that have an nvcc for that CPU. The default one is first.
 */
struct strings toolkits_in(const char *root, const struct cpu *cpu);
/* The version of such an nvcc, as 12.6.68, from its bytes; or null. */
const char *nvcc_build_at(const char *root, const char *home);

/* Where `path`, a path inside the tree, leads when its symlinks are followed as on the board. */
const char *sysroot_resolve(const char *root, const char *path);
/* The same, and adds the directories that the answer depends on. */
const char *sysroot_trace(const char *root, const char *path, struct table **directories);

/* Those of the blank-separated `patterns` that are directories there. @ stands for the multiarch name. */
struct strings sysroot_directories(const char *root, const char *patterns, const char *multiarch);

/* The tree's libstdc++ that suits a compiler best: its gcc directory or null, and its header directories. */
const char *sysroot_gcc_directory(const struct sysroot *sysroot, int gcc_version);
struct strings sysroot_cxx_includes(const struct sysroot *sysroot, const char *gcc_directory);

/* Where the loader of a system looks for libraries, besides its built-in directories. */

/* Those of /etc/ld.so.conf, and NVIDIA's, which a partial copy of a board may not list. Each exists. */
struct strings loader_directories(const struct sysroot *sysroot, struct platform platform);
/* All that it searches, in order, as paths on the target. With no sysroot, those that distributions share. */
struct strings loader_search_path(const struct sysroot *sysroot, struct platform platform);
