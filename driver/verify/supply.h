/* What we know of a system's libraries from its rule alone, with no sysroot. A system may be null. */
#pragma once

#include "target/system.h"

/* One of the C and C++ libraries that every system of that platform has. */
bool is_base_library(struct platform platform, const char *soname);
/* Whether it is sure to have that library of NVIDIA's or Python's. */
bool system_has_library(const struct target *target, const struct system *system, const char *soname);
/* If it is sure not to have it, what it has instead, such as "JetPack 6.2 has CUDA 12.6"; else null. */
const char *system_absence(const struct system *system, const char *soname);

/* The newest version of that family that it has, if `version` is newer; else null. */
const char *system_older_version(const struct system *system, const char *version);

struct known_symbol {
    const char *soname;
    const char *version; /* the first that it had */
};

/* A symbol of glibc or libgcc_s, or a recent one of libstdc++; else null. */
const struct known_symbol *base_symbol(const char *name);
/* The newest CUDA release whose runtime of that soname is known to be without that function; else 0. */
int last_runtime_without(const char *soname, const char *name);
