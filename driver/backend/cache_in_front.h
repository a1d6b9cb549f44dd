/* ccache or sccache in front of us takes us for nvcc, and cannot see what we choose. So the questions that it
   asks before a compile get answers that hold those choices. */
#pragma once

#include "backend/stages.h"

/* Does not return if the command is such a question. */
void answer_cache_in_front(struct strings argv, const struct command_line *line);
/* The same for cc and c++: whether the command is such a cache's run of the preprocessor, and that run. */
bool is_hashed_by_cache(const struct context *context, const struct invocation *invocation);
int preprocess_for_cache(const struct context *context, struct stage *stage);
