/* nvcc splits list values on commas, then runs the pieces through sh, with other rules for each kind of
   option. Decoding gives the text that was meant, with nothing expanded; encoding gets text through. */
#pragma once

#include "cmdline/options.h"

struct decoded {
    struct strings values;
    bool is_damaged; /* nvcc would deliver something else, so the values must be encoded again */
};

/* For the syntaxes MACROS, PATHS, HOST_WORDS and LINKER_WORDS. */
struct decoded quoting_decode(enum syntax syntax, const char *value);

/* Null if no spelling of that syntax delivers the text. */
const char *quoting_encode(enum syntax syntax, const char *text);

/* Whether sh reads the text, unquoted, as itself. */
bool is_plain_word(const char *text);
