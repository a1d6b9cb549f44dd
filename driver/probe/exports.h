/* The symbols that a library defines for others. */
#pragma once

#include "base/strings.h"

struct export
{
    const char *name;
    const char *version; /* null if it has none */
    const char *soname;  /* of the library that an import with a version is asked of */
    bool is_function;
    size_t size;
    struct export *prev, *next;
};

/* The names of the symbol versions that a shared library defines. */
struct strings exports_versions(const char *path);

/* Of a shared library, the default version of each; of an archive, those of all members. */
struct export *exports_read(const char *path);
/* What a shared library takes from others, with the version that it asks for. */
struct export *imports_read(const char *path);
