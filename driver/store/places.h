/* The store: all that we keep for a user besides the cache. docs/fetching.md has the layout. */
#pragma once

enum store_folder {
    STORE_FETCHED,  /* the records of fetches, and the package clients */
    STORE_PARTS,    /* which a later fetch may replace with others under other names */
    STORE_BOARDS,   /* a folder for each board that was copied */
    STORE_SYSROOTS, /* a folder for each other sysroot */
    STORE_APT,      /* the indexes of apt repositories */
    STORE_TOOLKITS, /* the toolkit directories of --cross-exec */
};

#include <stdbool.h>

/* In a container of another CPU's system, the store and the cache are here, so that one mount keeps both out
   of the image. */
#define CONTAINER_STORE "/var/cache/nvcc-cross"
bool is_in_foreign_container(void);
/* The same, or in any container of an ARM machine. */
bool is_in_container(void);

/* Null if the user has no home. */
const char *store_find(enum store_folder folder);
/* The same, but fails then. */
const char *store_path(enum store_folder folder);
/* For whoever changes it. It waits for other runs, and lasts until this one ends. */
void store_lock(void);
_Noreturn void store_fail_to_write(const char *path);
