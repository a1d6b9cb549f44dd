/* The dispatcher: a static program that is started in place of each of the sysroot's. */
#pragma once

#include "run/programs.h"

/* Fits `argv` to the twin of a compiler or of one of binutils. False if only the original can run it. */
bool adapt_for_twin(const struct program *program, struct strings *argv);
/* With the words of response files in their place, as far as is needed to find an option. */
struct strings all_arguments(struct strings argv);
