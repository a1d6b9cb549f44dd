/* A library to link against in place of one that we have only for the build machine, or not at all. */
#pragma once

#include "probe/compiler.h"
#include "probe/exports.h"

/* The bytes of a shared library for the compiler's target with the soname, symbols and symbol versions of
   `model`. Every function in it traps. */
const UT_string *import_library(const char *model, const struct compiler *compiler);
/* The same, from a list of symbols. */
const UT_string *import_library_of(const char *soname, const struct export *exports,
                                   const struct compiler *compiler);
