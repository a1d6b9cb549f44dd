/* What gcc's, clang's and ld's flags are like. */
#pragma once

#include "base/base.h"

enum gcc_trait {
    GCC_KNOWN = 1 << 0,
    GCC_TWO_WORDS = 1 << 1,        /* its value is the next word */
    GCC_LINKS = 1 << 2,            /* it matters to a link alone */
    GCC_HOST_CODE = 1 << 3,        /* it shapes host machine code, and must not touch device code */
    GCC_OPEN_ENDED = 1 << 4,       /* matched by a short prefix, so it may be a misspelt nvcc option */
    GCC_QUERY = 1 << 5,            /* it asks the compiler a question, and builds nothing */
    GCC_FOR_CPU = 1 << 6,          /* it may be for one kind of CPU */
    GCC_ODD_LAYOUT = 1 << 7,       /* no GPU shares its data layout */
    GCC_CHOOSES_LIBC = 1 << 8,     /* or the C++ library; --sysroot is apart */
    GCC_STATIC = 1 << 9,           /* it links no shared library at all */
    GCC_MORE_FILES = 1 << 10,      /* it reads or writes files that a cache does not track */
    GCC_BESIDE_OBJECT = 1 << 11,   /* those are named after the object */
    GCC_COUNTS = 1 << 12,          /* the program writes counts when it runs */
    GCC_NOT_FOR_LAYOUTS = 1 << 13, /* it would optimise, hide or add to what a comparison of layouts reads */
    GCC_MAPS_PATHS = 1 << 14,      /* in debug information */
    GCC_REPRODUCIBLE = 1 << 15,    /* the build wants the same bytes each time */
    GCC_LTO = 1 << 16,
    GCC_REJECTS_STUBS = 1 << 17, /* the C++ that nvcc generates does not compile with it */
    GCC_CHANGES_CPP = 1 << 18,   /* nvcc's front end cannot read the preprocessor's output with it */
};

/* A set of gcc_trait; 0 for a word that is no flag of gcc or clang. */
unsigned gcc_flag_traits(const char *word);
/* NAME for a flag that turns the warning NAME on; else null. */
const char *gcc_warning_name(const char *word);

bool linker_flag_takes_value(const char *word);
/* Whether the flag changes how the inputs after it are read, so that its place matters. */
bool linker_flag_is_positional(const char *word);
bool linker_flag_is_group(const char *word);
/* ld takes its long options with one dash or two; this is the name with none. */
const char *linker_flag_name(const char *word);
