/* Libraries to link against in place of those that we have only for the build machine, too new, or not at
 * all. */
#pragma once

#include "binary/binary.h"
#include "probe/compiler.h"
#include "store/tree.h"

/* The bytes of a shared library for the compiler's target with the soname, symbols and symbol versions of
   `model`. Every function in it traps. */
const UT_string *import_library(const char *model, const struct compiler *compiler);
/* The same, from a list of symbols. */
const UT_string *import_library_of(const char *soname, const struct symbol *exports,
                                   const struct compiler *compiler);

/* A cross compiler's libstdc++ and the like, for a link against a libc that is older than theirs. */

/* Copies whose own imports are weak. The linker would reject what they want from their newer libc, although
   the target's copies are the ones that load. Everything else in the link is checked as ever. */
struct tree runtime_libraries_tree(const struct compiler *compiler);
