/* nvcc takes one word for its host compiler, and probes it with none of the user's flags. A relay is a
   symlink to us, with a command in a file beside it, that stands for a compiler with a launcher or flags. */
#pragma once

#include "probe/compiler.h"
#include "store/tree.h"

bool relay_is_needed(const struct compiler *compiler);
/* The relay's name within its tree. */
const char *relay_name(const struct compiler *compiler);
struct tree relay_tree(const struct compiler *compiler);

/* Does not return if we were started through a relay. */
void relay_if_called(struct strings argv);
