/* Runs share/nvcc-cross/fetch/main.py, which drives the package clients. */
#pragma once

#include "store/fetch_record.h"
#include "target/recipe.h"

struct order {
    const struct recipe *recipe;
    struct strings pins; /* the packages of a lock file, in place of the recipe's */
    const char *unless;  /* a part before it that makes it needless */
    struct order *next;
};

/* What two recipes have in common if they get the same files. It holds no password or token. */
const char *recipe_request(const struct recipe *recipe);

/* Returns each part with its folder, which is in the store or in `staging`/parts, or else with its problem.
   Exits if a download fails. */
struct part *download(const struct order *orders, const char *staging);

/* A recipe's {installed}: the version of that package in this machine's Python. */

/* The recipe with that filled in, or with nothing to fetch if there is no such package. Takes null. */
const struct recipe *recipe_with_installed(const struct recipe *recipe);
