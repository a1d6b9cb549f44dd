/* The target's C and C++ libraries, and the flags that make the host compiler use them. */
#pragma once

#include "resolve/context.h"

/* What nvcc would add for the target, for when the compiler runs without it. */
struct strings machine_flags(const struct context *context, bool aligns_double);

/* Whether the context has a sysroot with a libc to use. */
bool uses_sysroot_libc(const struct context *context);

/* Whether that sysroot is a copy of a system, and not a libc alone. */
bool has_system_sysroot(const struct context *context);

/* Whether C++ from that gcc may need more than the known system's libstdc++ has. */
bool has_newer_cxx_library(const struct context *context, const struct compiler *compiler);

/* The rest of a path from where it enters the sysroot; null if it never does, or leaves again by "..". */
const char *path_in_sysroot(const struct context *context, const char *path);
/* The file that -l`name` finds in the linker's own directories, as far as those are known; else null. */
const char *installed_library(const struct context *context, const char *name, bool is_static);

/* Replace the compiler's search for headers with the sysroot's; none if --sysroot alone does that. Each flag
   is one word, and those for C are among those for C++. */
struct strings sysroot_header_flags(const struct context *context, bool is_for_cxx);

/* The directories whose startup files and libraries must come before the compiler's own. */
struct strings sysroot_link_directories(const struct context *context);
/* Those in which only the target's loader looks, for what a library needs. */
struct strings sysroot_loader_directories(const struct context *context);
/* The corrected links of the first kind, and in a folder those of the second. */
#define LOADER_OVERLAY "loader"
struct tree sysroot_overlay(const struct context *context);

/* That of the known system, or else the newest that the board ships with; 0 if unknown. */
int newest_glibc(const struct context *context);
/* Whether programs would need a newer glibc than the board has. */
bool has_newer_glibc(const struct context *context);
