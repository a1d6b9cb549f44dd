/* A CUDA toolkit: where its parts are, and what its nvcc says of itself. */
#pragma once

#include "probe/cuda_tree.h"
#include "target/gpu.h"

struct toolkit {
    const char *nvcc;             /* the real program, beside its nvcc.profile */
    struct cuda_tree tree;        /* as the build machine sees it */
    struct strings more_includes; /* these two are of libraries that were fetched, and go before its own */
    struct strings more_libraries;
    struct table **library_names; /* of the shared ones there, listed when first needed */
    int version;
    int build;
    struct table *options;    /* see help_parse() */
    struct strings standards; /* that its -std takes, such as c++17 */
    struct gpu_list *gpus;    /* null if it does not say */
    int newest_gcc;           /* 0 if it sets no limit */
    int newest_clang;
};

/* `place` is a toolkit's directory, or its nvcc, or a wrapper of that. Null if it leads to no real nvcc. */
const struct toolkit *toolkit_at(const char *place);

/* The same with the libraries in those directories, each of which has include/ and lib/ or is like lib/. */
const struct toolkit *toolkit_with(const struct toolkit *toolkit, struct strings libraries);
/* Where it keeps the build machine's libraries and stubs, best first. */
struct strings toolkit_library_directories(const struct toolkit *toolkit);

/* Whether its profile has a plain -L for that directory under its root, as that of the later wheels has for
   lib. */
bool toolkit_profile_names(const struct toolkit *toolkit, const char *directory);

/* Fill in a toolkit from what its nvcc printed, and from the text of its host_config.h. */
void toolkit_read_banner(struct toolkit *toolkit, const char *text);
void toolkit_read_gpus(struct toolkit *toolkit, const char *text);
void toolkit_read_limits(struct toolkit *toolkit, const char *text);

/* The newest version of that family that its headers accept; 0 for no limit, or no toolkit. */
int toolkit_newest_compiler(const struct toolkit *toolkit, bool is_clang);
bool toolkit_has_option(const struct toolkit *toolkit, const char *name);
/* The same for one that its help may leave out: then its parser is asked. */
bool toolkit_takes_option(const struct toolkit *toolkit, const char *long_name);
/* The -D flags by which nvcc tells its version. */
struct strings toolkit_version_macros(const struct toolkit *toolkit);
/* What nvcc compiles for when no architecture is named. */
struct gpu toolkit_default_gpu(const struct toolkit *toolkit);
/* Thor is sm_101 in CUDA 12, and sm_110 in CUDA 13. */
struct gpu toolkit_name_for_gpu(const struct toolkit *toolkit, struct gpu gpu);
/* What -arch=native means here. */
struct gpu_list *toolkit_native_gpus(const struct toolkit *toolkit);
/* One of its programs, such as ptxas; null if it is missing. */
const char *toolkit_tool(const struct toolkit *toolkit, const char *name);
/* The names of all of those that are in bin/, but for nvcc. */
struct strings toolkit_tool_names(const struct toolkit *toolkit);
const char *toolkit_libdevice(const struct toolkit *toolkit);
/* Its libnvvm, if nvlink needs that for -dlto and would not find it, as in the wheels; else null. */
const char *toolkit_misplaced_nvvm(const struct toolkit *toolkit);
/* Whether it is a library of CUDA's: a known one, or one that this toolkit holds. */
bool toolkit_owns_library(const struct toolkit *toolkit, const char *name);
/* The same for a file or a soname, or any other library of the catalogue. */
bool is_nvidias_library(const struct toolkit *toolkit, const char *path);
