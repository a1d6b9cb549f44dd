/* The record of what was fetched for one target. A lock file has the same format: see docs/fetching.md. */
#pragma once

#include "target/record.h"

enum { FETCHED_FORMAT = 1 };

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
    struct part *parts;
};

/* Fails, with file and line, on a record that is wrong. */
struct part *part_read(const struct record *record);
struct fetched *fetched_read(const char *path);
const char *fetched_text(const struct fetched *fetched);

/* Null if there is none, or no `fetched`. */
struct part *fetched_part(const struct fetched *fetched, const char *name);
