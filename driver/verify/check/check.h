/* The parts of --cross-check. */
#pragma once

#include "verify/verdict.h"

enum package_kind { NO_PACKAGE, WHEEL, DEB, TAR };

/* A file that --cross-check was given or has found, with what was read from it. */
struct entry {
    const char *name;            /* for people: a path, or that of a member within its package */
    const struct entry *package; /* that it is in; or null */
    enum package_kind kind;      /* if it is one itself */
    const char *architecture;    /* that a .deb names */
    const char *problem;         /* why it could not be read, or null */
    const char *link;            /* where it points, if it is a symlink */
    const struct object *object; /* null if it holds no code itself */
    struct provenance provenance;
    const struct entry *alternative; /* the next in a ring of a wheel's builds of one library; or null */
    struct strings layout_differences;
    size_t kernels_compared;
    bool is_left_out;
    struct entry *next;
};

struct entries {
    struct search *search;
    struct entry *all, *last;
};

struct entry *entry_add(struct entries *entries, const char *name);
/* Adds the file if it holds code, or is named like a library and is none. Else null. Its provenance still
   has to be given its place. */
struct entry *entry_read(struct entries *entries, const char *name, const char *path);
/* Adds a symlink, which is judged only if it is named like a library. */
void entry_add_link(struct entries *entries, const struct entry *package, const char *name,
                    struct location at, const char *target);
/* Adds a file, a package, or all those under a directory. */
void entries_find(struct entries *entries, const char *name, const char *path);
/* Once all are there: finds the programs that load each library, and drops the links that are right. */
void entries_connect(struct entries *entries);

enum package_kind package_kind_of(const char *name);
/* Adds it and its members, and returns its own entry. */
struct entry *entries_of_package(struct entries *entries, const char *path, enum package_kind kind);

/* Caps on what a file from anywhere may cost. Reaching one ends the run with an error. */
void limit_memory(void);
/* Starts the time afresh, and names the file for both errors. */
void limits_start_on(const char *name);

/* What pip reads from a wheel's name and metadata, and what import reads from a module's name. */
judge judge_wheel, judge_module_name;
/* Links the libraries of a wheel that are builds of one for several CUDA releases. */
void connect_alternatives(struct entry *wheel);

struct verdict verdict_on(const struct context *context, const struct entry *entry);
/* ok, unsure, warning or FAILS. */
const char *verdict_mark(struct verdict verdict);
/* Such as "shared library". */
const char *entry_kind(const struct entry *entry);
/* The architectures of its GPU code that the target can use. */
struct strings entry_gpus(const struct context *context, const struct entry *entry);

struct judged {
    const struct entry *entry;
    struct verdict verdict;
    struct judged *prev, *next;
};

void print_json(const struct context *context, const struct judged *rows, bool is_ok);
/* Judges and prints the entries. Fails if one cannot work, or if they share no system. */
void report_entries(const struct context *context, const struct entry *entries);
