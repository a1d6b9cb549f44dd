/* Build systems pass $(CXX) as -ccbin, launcher, arguments and all; nvcc takes that for one file name. */
#pragma once

#include "cmdline/invocation.h"

/* Leaves at most one -ccbin, with the compiler as its value. What came before that is the invocation's
   ccbin_launcher, and what came after become the first host flags. */
void ccbin_split(struct invocation *invocation);
