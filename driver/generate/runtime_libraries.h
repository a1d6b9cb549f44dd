/* A cross compiler's libstdc++ and its kin, for a link against a libc that is older than theirs. */
#pragma once

#include "generate/tree.h"
#include "probe/compiler.h"

/* Copies whose own imports are weak. The linker would reject what they want from their newer libc, although
   the target's copies are the ones that load. Everything else in the link is checked as ever. */
struct tree runtime_libraries_tree(const struct compiler *compiler);
