/* A library to link against in place of one that we have only for the build machine, or not at all. */
#pragma once

#include "binary/binary.h"
#include "probe/compiler.h"

/* The bytes of a shared library for the compiler's target with the soname, symbols and symbol versions of
   `model`. Every function in it traps. */
const UT_string *import_library(const char *model, const struct compiler *compiler);
/* The same, from a list of symbols. */
const UT_string *import_library_of(const char *soname, const struct symbol *exports,
                                   const struct compiler *compiler);
