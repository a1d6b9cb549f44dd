/* What the text of a source shows. */
#pragma once

#include "base/base.h"

/* Which headers a source may include, read from its text without preprocessing it. */

/* Those of `names` that an #include names, in `files` or in what they include from beside themselves or from
   `directories`. Conditions are not evaluated, but a name that a __has_include asks about is left out. */
struct strings includes_among(struct strings names, struct strings files, struct strings directories);
/* All the files that such a search reads. */
struct strings files_reached(struct strings files, struct strings directories);

/* Whether code has something that host and device may lay out differently: an unnamed bit-field, long double,
   vector_size or [[no_unique_address]]. It is a cheap look at the words, so a yes only calls for a
   comparison. */

/* Leaves out system headers and CUDA's own, and code with no kernel at all. */
bool preprocessed_has_hazard(const char *text, size_t size);
/* For one file as it was written. */
bool source_has_hazard(const char *text, size_t size, bool is_header);
