/* Which headers a source may include, read from its text without preprocessing it. */
#pragma once

#include "base/base.h"

/* Those of `names` that an #include names, in `files` or in what they include from beside themselves or from
   `directories`. Conditions are not evaluated, but a name that a __has_include asks about is left out. */
struct strings includes_among(struct strings names, struct strings files, struct strings directories);
/* All the files that such a search reads. */
struct strings files_reached(struct strings files, struct strings directories);
