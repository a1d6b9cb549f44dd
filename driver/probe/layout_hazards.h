/* Whether code has something that host and device may lay out differently: an unnamed bit-field, long double,
   vector_size or [[no_unique_address]]. It is a cheap look at the words, so a yes only calls for a
   comparison. */
#pragma once

#include "base/base.h"

/* Leaves out system headers and CUDA's own, and code with no kernel at all. */
bool preprocessed_has_hazard(const char *text, size_t size);
/* For one file as it was written. */
bool source_has_hazard(const char *text, size_t size, bool is_header);
