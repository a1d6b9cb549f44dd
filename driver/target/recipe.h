/* How --cross-fetch gets one part of what a target needs. docs/rules.md has the keys. */
#pragma once

#include "target/system.h"

/* Every other name is a library's. */
#define TOOL_PARTS "toolkit compiler libc runtime"

/* The placeholder that only a fetch fills in: see store/download.h. */
#define INSTALLED_VERSION "{installed}"

struct recipe {
    const char *name;
    const char *runs_on; /* the CPU that this machine must have; or null */
    const char *cpu;     /* these four say which targets it is for */
    const char *cuda_directory;
    int cuda_min;
    int cuda_max;
    int default_cuda;     /* the release for a system that has none */
    const char *from;     /* a repository that the system must have */
    struct strings conda; /* one of these four, or none if it cannot be fetched */
    struct strings debs;
    struct strings packages; /* for the sysroot */
    struct strings wheels;
    struct strings platforms; /* of the wheels, if not this machine's */
    const char *take;         /* all, or named: without what those depend on */
    const char *path;         /* of the thing itself, among the installed files */
    struct strings with;      /* the libraries that it needs */
    const char *otherwise;    /* how to get it by hand */
    struct recipe *next;
};

extern const struct field recipe_fields[];

/* Fails, with file and line, on a record that is wrong. */
struct recipe *recipe_read(const struct record *record);
/* The user's, which win, and then the shipped ones. */
const struct recipe *recipes_with_shipped(const struct recipe *own);
struct strings recipes_names(const struct recipe *recipes);

/* The first of that name that suits, with its {placeholders} filled in; else null. `system`, and `nvcc`, the
 * version of the board's own, may be null. */
const struct recipe *recipe_for(const struct recipe *recipes, const char *name, const struct target *target,
                                const struct system *system, int cuda, const char *nvcc);
/* Takes null. */
bool recipe_can_fetch(const struct recipe *recipe);
/* The release to fetch where the system names none; 0 if no recipe says. */
int recipes_default_cuda(const struct recipe *recipes, const struct target *target);
