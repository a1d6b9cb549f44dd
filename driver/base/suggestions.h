/* "Did you mean" suggestions. */
#pragma once

#include "base/base.h"

/* Insertions, deletions, substitutions and swaps of neighbours; large for overlong words. */
size_t edit_distance(const char *a, const char *b);

/* The closest of `names`, or null if none is close enough to be what was meant. */
const char *nearest_name(const char *word, struct strings names);

/* "; did you mean 'NAME'?" for the end of a message, or "". */
const char *suggestion(const char *word, struct strings names);
