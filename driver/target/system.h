/* The software on a board or server, which decides whether a file loads there. docs/rules.md has the keys. */
#pragma once

#include "base/strings.h"

struct system {
    const char *name;        /* jp6.2, debian12 */
    const char *description; /* "JetPack 6.2" */
    struct strings
        symbol_versions; /* the newest of each family: GLIBC_2.35, GLIBCXX_3.4.30, CXXABI_…, GCC_… */
    int cuda;            /* the release of its CUDA libraries; 0 where the user installs those */
    int driver;          /* the newest release that its driver was made for; 0 if unknown */
    int cudnn;           /* these three are versions, or 0 if unknown */
    int tensorrt;
    int python;
    struct system *next;
};
