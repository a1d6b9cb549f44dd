/* A host compiler, as its predefined macros describe it. */
#pragma once

#include "target/platform.h"

struct compiler {
    struct strings launcher; /* words to run before it, such as ccache */
    const char *path;        /* absolute */
    struct strings flags;    /* that turn a clang to the target */
    const char *problem;     /* if it does not run; then the rest is unset */

    struct platform platform;
    const char *triple;
    bool is_clang;
    bool has_unsigned_char;
    int version;
    int standard;                       /* its default C++: 17 for C++17 */
    int glibc;                          /* of the headers that it found; 0 for another libc */
    struct strings include_directories; /* its own search list */
};

/* Asks the compiler that `how` names with launcher, path and flags. `extra` is for this probe alone. */
const struct compiler *compiler_probe(struct compiler how, struct strings extra);
/* Fills in a compiler from the output of -E -dM -v. */
void compiler_read_probe(struct compiler *compiler, const char *output);

/* False only if it rejects the flag itself; any other complaint is left for the real compile to make. */
bool compiler_takes_flag(const struct compiler *compiler, const char *flag);

/* Bits for the rows of cpu_features that it may use under those flags. */
unsigned compiler_cpu_features(const struct compiler *compiler, struct strings flags);
/* Launcher, driver and flags, with the driver for C or for C++ where both are installed. */
struct strings compiler_argv(const struct compiler *compiler, bool is_for_cxx);
/* The other driver of the pair, or `path` if it has none. */
const char *compiler_driver(const char *path, bool is_for_cxx);
/* What -print-prog-name and -print-file-name give; null if it has no such thing. */
const char *compiler_program(const struct compiler *compiler, const char *name);
const char *compiler_file(const struct compiler *compiler, struct strings flags, const char *name);
/* Such as "/usr/bin/g++-11 (gcc 11.3)". */
const char *compiler_text(const struct compiler *compiler);
