/* Where a tree keeps CUDA's headers and libraries, and whether a path or a library is CUDA's. */
#pragma once

#include "target/platform.h"

enum layout {
    LAYOUT_FLAT,    /* include, and lib or lib64: old toolkits and the PyPI wheels */
    LAYOUT_TARGETS, /* targets/NAME/{include,lib}: NVIDIA's, conda's and our toolkit directories */
    LAYOUT_DEBIAN,  /* spread over /usr */
    LAYOUT_LOOSE,   /* libraries alone, arranged in any of those ways or lying at the top */
    LAYOUT_SYSTEM,  /* a root file system, with toolkits and drivers installed in it */
};

/* A tree, as one platform sees it. */
struct cuda_tree {
    const char *root;
    enum layout layout;
    const char *folder;       /* the platform's NAME under targets/, if the tree has one */
    const char *include;      /* the platform's headers and libraries, as the layout has them */
    struct strings libraries; /* these two may not exist, or be for another CPU */
    struct strings places;    /* every directory that may hold libraries, best first */
};

/* `folders` are the platform's names under targets/, best first. A flat tree that has targets/ is taken as
   LAYOUT_TARGETS. */
struct cuda_tree cuda_tree_at(const char *root, enum layout layout, struct platform platform,
                              struct strings folders);
/* ROOT/targets/FOLDER/PART */
const char *cuda_tree_path(const struct cuda_tree *tree, const char *folder, const char *part);
/* The name of the folder that a directory of libraries is in: NAME for targets/NAME/lib. */
const char *cuda_folder_of(const char *directory);

/* Each directory, followed by where its stubs would be: libraries to link against, but never to load. */
struct strings with_stubs(struct strings directories);
bool is_stub_directory(const char *directory);
/* The headers of thrust, cub and libcu++, where they are apart from `include`; else null. */
const char *cccl_directory(const char *include);
/* 0 if the directory has no CUDA runtime headers. */
int cuda_headers_version(const char *include);

struct cuda_runtime {
    const struct cpu *cpu; /* null if the directory has no CUDA runtime */
    int version;           /* 0 if unknown */
    bool has_minor;        /* a soname alone does not tell it */
};

struct cuda_runtime cuda_runtime_in(const char *directory);
const char *cuda_runtime_version_text(struct cuda_runtime runtime);

/* The toolkit, any toolkit, of which `directory` is a library or header folder, whether or not that folder
   exists; else null. */
const char *toolkit_around(const char *directory);
/* JetPack 4 to 6 have a libjpeg under the name of CUDA's nvJPEG, but with no number in its soname. */
bool is_jetsons_libjpeg(const char *path);

/* Whether a directory on the include path is CUDA's. */

/* The part of the path below a toolkit's folder of headers: "" for that folder, "/cccl" for one in it. Null
   for any other directory. The places where CUDA is installed count even if this machine has none. */
const char *below_cuda_headers(const char *directory);
