/* A directory that looks like a CUDA toolkit for the target, and what its files tell build systems. */
#pragma once

#include "context/context.h"
#include "generate/tree.h"

#define NOTICE "# Written by nvcc-cross --cross-toolkit; changes are lost when it is regenerated.\n"
/* Where it keeps the links that mend its sysroot. */
#define OVERLAY_FOLDER "libexec/sysroot"
/* Where it keeps stubs under their sonames, for the linker to check the project's shared libraries against.
 */
#define NEEDED_FOLDER "libexec/needed"

struct toolkit_directory {
    const struct context *context;
    const struct target *target;
    const char *path;
    const struct frozen *frozen;
    const char *identity;        /* changes whenever what it builds would */
    const char *target_folder;   /* targets/NAME */
    struct strings target_names; /* NAME, then its aliases */
    bool has_overlay;
    bool has_static_runtime;
    bool has_stubs; /* import libraries, or NVIDIA's own */

    const char *c;
    const char *cxx;
    struct strings link_flags;
    struct strings cuda_link_flags; /* for a link by nvcc's bare host compiler */
    struct strings emulator;
    struct strings package_directories; /* for pkg-config, which would find this machine's libraries */
    const char *root;                   /* that holds the target's libc */
    const char *nvcc;
    const char *ar;
    const char *ranlib;
    const char *strip;
};

/* Adds all of its files to `tree`. */
const struct toolkit_directory *toolkit_directory_describe(struct tree *tree, const struct context *context,
                                                           const struct frozen *frozen, const char *identity);
/* Its files name it by its path. So that a moved one does not obey whatever lies there now, each looks for a
   file there that only this directory has. `stop` is how a shell script ends. */
const char *identity_file(const struct toolkit_directory *directory);
const char *moved_message(const struct toolkit_directory *directory);
const char *shell_guard(const struct toolkit_directory *directory, const char *stop);
/* Fills in the tools, and adds to `tree` the scripts that stand for the compilers, if those need flags. */
void choose_tools(struct tree *tree, struct toolkit_directory *directory);

/* toolchain.cmake and meson.ini. */
const char *cmake_file(const struct toolkit_directory *directory);
const char *meson_file(const struct toolkit_directory *directory);
/* Adds env.sh and configure-bin/uname. */
void environment_files_add(struct tree *tree, const struct toolkit_directory *directory);
/* NAME=VALUE for all that env.sh sets, but LDFLAGS, which it adds to. */
struct strings build_variables(const struct toolkit_directory *directory);
