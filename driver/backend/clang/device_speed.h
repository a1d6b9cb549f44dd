/* Edits of the device side's IR that change its speed alone. */
#pragma once

#include "base/strings.h"

/* For IR that has yet to be optimised. The first reads the tags of -new-struct-path-tbaa. */
struct strings with_aligned_vectors(struct strings lines);
struct strings with_shared_matrix_access(struct strings lines);
struct strings with_relaxed_swaps(struct strings lines);

/* For optimised IR. */
struct strings with_wide_copies(struct strings lines);
