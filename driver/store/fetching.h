/* The steps of --cross-fetch. */
#pragma once

#include "resolve/context.h"
#include "store/parts.h"

/* What a target needs and this machine lacks, found by the same steps as a build takes. */
struct missing_parts {
    int cuda;                      /* the release that everything is fetched for */
    const char *installed_toolkit; /* of that release, if one is here and was not fetched */
    const char *spare_toolkit;     /* one that will do if the one to fetch cannot be had */
    bool has_spare_compiler;       /* the sysroot has one, which does for --cross-enter */
    struct strings parts;
    bool has_no_runtime; /* and none is published */
};

/* `named` are parts to fetch in any case, and `cuda` is the release of a lock file, or 0. */
struct missing_parts find_missing_parts(struct context *context, struct invocation *invocation,
                                        struct strings named, int cuda);

/* Runs share/nvcc-cross/fetch/main.py, which drives the package clients. */
struct order {
    const struct recipe *recipe;
    struct strings pins; /* the packages of a lock file, in place of the recipe's */
    const char *unless;  /* a part before it that makes it needless */
    struct order *next;
};

/* What two recipes have in common if they get the same files. It holds no password or token. */
const char *recipe_request(const struct recipe *recipe);

/* Returns each part with its folder, which is in the store or in `staging`/parts, or else with its problem.
   Exits if a download fails. `clients` are those of a lock file. */
struct part *download(const struct context *context, const struct order *orders, struct strings clients,
                      const char *staging);
/* NAME==VERSION for each package of the clients in the store. */
struct strings installed_clients(void);

/* The recipe with {installed} filled in from this machine's Python, or with nothing to fetch if that has no
   such package. Takes null. */
const struct recipe *recipe_with_installed(const struct recipe *recipe);

/* Gets a target's parts: from the store where it has them, and else from the package clients. */
struct gathered {
    struct fetched fetched;  /* as it is now in the store */
    struct strings problems; /* for each part that cannot be had: why, and the way to get it */
    bool is_changed;
};

/* Keeps what the target has already. `lock` may be null. The store must be locked. */
struct gathered gather(const struct context *context, struct missing_parts missing,
                       const struct fetched *lock);

/* `text`, as fetched_text() gave it, with the comments and blank lines of `old` in place of its own. Each
   stays with its part, key or package; where that is gone, it moves to the next. `path` is for errors. */
const char *with_comments_of(const char *old, const char *path, const char *text);
