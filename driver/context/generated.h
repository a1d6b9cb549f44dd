/* Where a command finds files that we generate. */
#pragma once

#include "context/context.h"
#include "generate/tree.h"

/* A directory with that content; null if it is empty. Build trees record such paths, so a toolkit directory's
   own `folder` serves where it can. Otherwise it is one of that `kind` in the cache. */
const char *generated_directory(const struct context *context, struct tree tree, const char *folder,
                                const char *kind);
