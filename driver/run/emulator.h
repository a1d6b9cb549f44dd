/* qemu, as the board's CPU. */
#pragma once

#include "resolve/context.h"

/* One that runs inside any root; null if there is none. */
const char *static_qemu(const struct cpu *cpu);
/* -cpu and the best model that this qemu knows; none if the target has no known CPU. It is tried on the
   loader in `root`. A null `qemu` is the one that the kernel starts. */
struct strings qemu_cpu_options(const char *qemu, const struct target *target, const char *root);

/* The root that has the C library of the context's compiler; or null. */
const char *compilers_libc_root(const struct context *context);
/* qemu and its options, ending in -E and the target's library path, which starts with `libraries`. None if
   the target's programs cannot run here. */
struct strings emulator_words(const struct context *context, struct strings libraries);
_Noreturn void become_emulated(struct strings words, const char *program, struct strings argv);
/* Variables with which the kernel's own qemu runs programs as those words would; none if it has none. */
struct strings binfmt_variables(struct strings words, struct platform platform);

/* The first of those words where the target has this machine's CPU. */
#define NO_QEMU "native"
