/* A recipe's {installed}: the version of that package in this machine's Python. */
#pragma once

#include "target/recipe.h"

/* The recipe with that filled in, or with nothing to fetch if there is no such package. Takes null. */
const struct recipe *recipe_with_installed(const struct recipe *recipe);
