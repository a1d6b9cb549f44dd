/* The files that the target's loader may open: in a sysroot, in a package, or in a folder to be shipped. */
#pragma once

#include "binary/binary.h"

struct folder;
struct process;
struct wheel;

struct file {
    const char *name;            /* for people */
    const struct object *object; /* null if it holds no code */
    const char *defect;          /* why it cannot serve as a library, such as "is empty"; or null */
    bool is_stub;                /* it is only for linking against */
    bool is_empty;
    bool is_of_sysroot;

    const char *opened_as; /* the path for which the next was worked out */
    struct folder *run_folders;
    const struct process *host;   /* a checked program or module that loads it; or null */
    const struct process *loader; /* the last one that has loaded it */
};

/* Somewhere that has paths of its own. */
struct space {
    const char *root;      /* a sysroot, or "" for this machine; null for a package */
    bool is_installed;     /* a package whose paths are the target's, as a .deb's are */
    struct wheel *wheel;   /* or null */
    struct table *members; /* of a package: absolute path -> struct file */
    struct table *links;   /* of a package: absolute path -> where it points */
};

/* A file, under the path that it was opened by. All null if there is none. */
struct location {
    const struct space *space;
    const char *path;
    struct file *file;
};

/* `object` is what was read from `path`, and may be null. */
struct file *file_new(const char *name, const char *path, const struct object *object);
/* Whether it is a library that Python imports. */
bool is_python_module(struct location at);
