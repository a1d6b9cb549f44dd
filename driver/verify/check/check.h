/* The parts of --cross-check. */
#pragma once

#include "verify/verdict.h"

/* The files that --cross-check was given, with what was read from each. */
struct entry {
    const char *name;      /* for people: a path, or that of a wheel's member, indented */
    const char *problem;   /* why it could not be read, or null */
    struct object *object; /* null for a wheel itself */
    struct provenance provenance;
    struct strings layout_differences;
    size_t kernels_compared;
    struct entry *prev, *next;
};

struct entry *entry_add(struct entry **entries, const char *name);
/* Adds the file if it holds code, and notes in `sonames` what it brings. Null if it holds none. */
struct entry *entry_read(struct entry **entries, const char *name, const char *path, struct table **sonames,
                         const struct cpu *cpu);

/* Adds a file, a wheel, or all those under a directory. */
void entries_find(struct entry **all, const char *name, const char *path, struct table **sonames,
                  const struct cpu *cpu);
void entries_of_wheel(struct entry **entries, const char *path, const struct cpu *cpu);

/* Caps on what a file from anywhere may cost. Reaching one ends the run with an error. */
void limit_memory(void);
/* Starts the time afresh, and names the file for both errors. */
void limits_start_on(const char *name);

/* What Python reads from names: pip from a wheel's, and import from a module's. */
judge judge_wheel_tags, judge_module_name;

/* Notes what a wheel's METADATA says of the Python and the other wheels that it needs. */
void metadata_read(const char *text, struct provenance *provenance);

/* Judges and prints the entries. Fails if one cannot work, or if they share no system. */
void report_entries(const struct context *context, const struct entry *entries);
