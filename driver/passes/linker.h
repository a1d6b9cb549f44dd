/* A cross gcc looks for another linker only under its target's name, which lld and mold are not installed
   by. */
#pragma once

#include "store/tree.h"

/* The values of -fuse-ld that name one linker for every CPU. */
#define OTHER_LINKERS "lld mold"

/* A folder for -B that has the linker, as ld.NAME and as ld; empty if it is not installed. */
struct tree linker_tree(const char *name);
