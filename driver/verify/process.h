/* What the target's loader would load for a file, in the order and by the rules of glibc's ld.so. */
#pragma once

#include "verify/search.h"

enum supply {
    FROM_FILE,
    BASE,     /* of the system's libc and C++ library, which we know only from its rule */
    PROMISED, /* the system or a required wheel has it, but we cannot read it */
    UNKNOWN,
    MISSING,
};

struct loaded {
    const char *name;            /* that it was first needed by */
    const struct loaded *needer; /* null for the first file */
    bool is_nvidias;             /* the catalogue lists it */
    enum supply supply;
    struct found found;
    const char *absence; /* why the system has none, if we know that; else null */
    struct loaded *prev, *next;
};

struct process {
    struct search *search;
    const struct system *system; /* or null */
    struct loaded *files;        /* the first is the one that is judged */
    struct table *by_name;
};

/* A library is opened with dlopen(), by its host if it has one. */
struct process *process_load(struct search *search, const struct system *system, struct location first);
/* Makes a program or a Python module the host of the libraries that it loads. */
void process_host(struct search *search, const struct system *system, struct location first);
/* Its object, if we have the file and the loader takes it; else null. */
const struct object *loaded_object(const struct loaded *loaded);
