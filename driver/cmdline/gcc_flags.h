/* The families of gcc's and clang's flags, and ld's flags: their arity and little more. */
#pragma once

#include <stdbool.h>

/* Flags that ask the compiler a question and build nothing; a list for is_one_of(). */
#define GCC_QUERIES                                                                                          \
    "-dumpmachine -dumpversion -dumpfullversion -dumpspecs -print-* --print-* --help=* --target-help -### "  \
    "-qversion --completion=*"

enum gcc_trait {
    GCC_KNOWN = 1 << 0,
    GCC_TWO_WORDS = 1 << 1,  /* its value is the next word */
    GCC_LINKS = 1 << 2,      /* it matters to a link alone */
    GCC_HOST_CODE = 1 << 3,  /* it shapes host machine code, and must not touch device code */
    GCC_OPEN_ENDED = 1 << 4, /* matched by a short prefix, so it may be a misspelt nvcc option */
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
