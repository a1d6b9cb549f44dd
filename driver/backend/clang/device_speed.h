/* Edits of the device side's IR that change its speed alone. */
#pragma once

#include "base/strings.h"

/* For IR that has yet to be optimised. */
struct strings with_shared_matrix_access(struct strings lines);
