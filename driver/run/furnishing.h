/* What makes a sysroot the board for a build: its CUDA, its answers about itself, and the environment. */
#pragma once

#include "resolve/context.h"
#include "run/root.h"

/* The rule by which an nvcc-cross inside knows the target. */
#define TARGET_RULE RUN_FILES "/target.yaml"

struct inside_cuda {
    const char *home;      /* null if there is no CUDA inside */
    bool has_stand_ins;    /* in its lib64 */
    const char *shortfall; /* why the sysroot's own nvcc runs emulated; or null */
};

/* That nvcc-cross, with the options for the target. */
struct strings own_command_inside(const struct context *context, const struct root *root);
/* That of --cross-launcher: the sysroot's own, or else this machine's. Null for none. */
const char *launcher_inside(const struct context *context, const struct root *root);
struct inside_cuda furnish_cuda(struct furnishing *furnishing, struct context *context,
                                const struct root *root);
void furnish_machine(struct furnishing *furnishing, const struct context *context, const struct root *root);
/* Adds an entry for the root's file, if it has one for the board's CPU. Returns it, or null. */
struct program *furnish_program(struct furnishing *furnishing, const struct root *root, const char *path,
                                enum program_role role);
/* A command of ours that is first on PATH, and runs in place of the root's own of that name. */
void furnish_command(struct furnishing *furnishing, const struct root *root, const char *name,
                     struct strings words);

/* Changes for a command's environment. They are worked out outside, where this machine's files can be seen.
 */
struct strings inside_environment(const struct context *context, const struct root *root,
                                  struct inside_cuda cuda);
