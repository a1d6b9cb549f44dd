/* The record of what was fetched for one target. A lock file has the same format: see docs/fetching.md. */
#pragma once

#include "target/record.h"

/* 2 added the parts of apt and the clients. A file without them is still written as 1. */
enum { FETCHED_FORMAT = 2 };
/* The parts of a lock file that no recipe gets. */
#define SYSROOT_PARTS "sysroot twins"

struct part {
    const char *name;
    const char *request;     /* what the recipe asked for, which tells whether another target can share it */
    const char *folder;      /* under the store's parts/ */
    const char *path;        /* of the thing itself in that folder, or null for the folder */
    struct strings packages; /* NAME VERSION BUILD SHA256 */
    const char *problem;     /* in an answer of the package clients, in place of the folder */
    struct part *next;
};

struct fetched {
    int format;
    const char *target; /* NAME, or NAME@SYSTEM with the system's full name */
    int cuda;
    const char *installed_toolkit; /* the one that was here already, if none was fetched */
    struct strings clients;        /* NAME==VERSION; only in a lock file */
    struct part *parts;
};

/* Fails, with file and line, on a record that is wrong. */
struct part *part_read(const struct record *record);
struct fetched *fetched_read(const char *path);
const char *fetched_text(const struct fetched *fetched);

/* A file with one part, as a sysroot and its twins have. Null if there is no such file. */
struct part *part_file_read(const char *path);
const char *part_file_text(const struct part *part);

/* Null if there is none, or no `fetched`. */
struct part *fetched_part(const struct fetched *fetched, const char *name);

/* What --cross-fetch keeps in the store. A part never changes once it is there, and counts only from the
   moment that a target's record names it. docs/fetching.md has the layout. */
struct strings store_targets(void);
/* Without the parts whose files are gone. Null if nothing was fetched for that target. */
struct fetched *store_read(const char *target);
const char *store_record_file(const char *target);
const char *part_directory(const struct part *part);
/* The toolkit, compiler or library itself. Null for null. */
const char *part_path(const struct part *part);

/* The rest need store_lock(). */
/* An empty directory in the store, which goes when the run ends. */
const char *store_staging(void);
/* Moves in the parts that are in `staging`, if that is given, and then replaces the record if it differs. */
void store_commit(const struct fetched *fetched, const char *staging);
void store_remove(const char *target);
