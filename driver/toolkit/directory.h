/* A directory that looks like a CUDA toolkit for the target, and what its files tell build systems. */
#pragma once

#include "toolkit/choices.h"

#define NOTICE "# Written by nvcc-cross --cross-toolkit; changes are lost when it is regenerated.\n"
#define OTHER_TOOLS                                                                                          \
    "was configured with other tools than those of these options, and would keep them"                       \
    "\n  fix: remove that build tree, or configure another one with --cross-exec"
#define INSTALL_NOTE                                                                                         \
    "this build is for another machine, so install it with DESTDIR=FOLDER, and not into this machine's /usr"
#define CMAKE_RULES_FILE "libexec/cuda-rules.cmake"
/* For cmake -C. */
#define CMAKE_EXEC_FILE "libexec/exec.cmake"
#define EXEC_SCRIPT "libexec/exec.sh"
#define MESON_NATIVE_FILE "libexec/meson-native.ini"
#define CONAN_PROFILE "conan.profile"
/* Fronts for this machine's own compilers. */
#define NATIVE_FOLDER "libexec/native"
#define STAND_INS_FOLDER "libexec/stand-ins"
#define WHEEL_CHECK "libexec/check-wheel"

struct toolkit_directory {
    const struct context *context;
    const struct target *target;
    const char *path;
    struct front front;          /* what all of its fronts have in common */
    const char *target_folder;   /* targets/NAME */
    struct strings target_names; /* NAME, then its aliases */
    bool has_static_runtime;

    const char *c;
    const char *cxx;
    const char *nvcc;
    const char *fortran;                /* null if this machine has no gfortran at all */
    const char *stamp;                  /* changes with the identity, and with the target's sources */
    struct table *binutils;             /* ar, strip and so on -> the target's program */
    const char *emulator;               /* runs the target's programs here; or null */
    struct strings emulation;           /* its words for qemu */
    struct strings package_directories; /* for pkg-config, which would find this machine's libraries */
    const char *pkg_config;             /* ours, if there is a sysroot; else null */
    const char *root;                   /* that holds the target's libc */
};

/* One that has no path, and is enough for export_cuda_files(). */
struct toolkit_directory toolkit_directory_for(const struct context *context);
/* Libraries that let a program load that was linked against import libraries, under their sonames. */
struct tree stand_ins_tree(const struct context *context);
/* Adds all of its files to `tree`. */
const struct toolkit_directory *toolkit_directory_describe(struct tree *tree, const struct context *context,
                                                           const struct choices *choices,
                                                           const char *identity);
/* Each adds its files to `tree`, and may count on the members that those before it fill in. */
typedef void exporter(struct tree *tree, struct toolkit_directory *directory);
exporter export_cuda_files, export_emulator, export_programs, export_machine_scripts, export_cmake,
    export_meson, export_conan, export_clangd, export_environment;

/* Adds a front, and returns its path. */
const char *add_front(struct tree *tree, const struct toolkit_directory *directory, const char *name,
                      const char *job, struct strings words);

/* NAME=VALUE for all that env.sh sets. */
struct strings build_variables(const struct toolkit_directory *directory);
/* The same for --cross-exec, which adds to them, and keeps what the user has chosen in this environment. */
struct strings exec_variables(const struct toolkit_directory *directory);
/* The variable that sets `key`, such as RUNNER, for a Rust target. */
const char *cargo_variable(const char *triple, const char *key);
