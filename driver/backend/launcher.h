/* Running a compile under ccache or sccache, with no wrong or stale hit possible. */
#pragma once

#include "backend/plan.h"

bool launcher_is_sccache(const struct context *context);
/* Such a one knows only C and C++ compilers, and caches nothing. */
bool launcher_only_distributes(const struct context *context);
/* Whether sccache would run nvcc's steps for this compile wrongly, and so fail it. */
bool sccache_would_fail(const struct context *context, const struct invocation *invocation);

/* Plans the preprocessing of every side with `backend`, and returns the file that will hold the result. Null
   if there is no launcher, or the invocation is no compile that it can cache. */
const char *launcher_prepare(struct plan *plan, const struct context *context, struct invocation *invocation,
                             planner *backend);

void launcher_wrap(const struct context *context, const struct invocation *invocation, struct step *step,
                   const char *sides);
/* The launcher alone, for a compile that it can see all of. */
void launcher_put_before(const struct context *context, struct step *step);

/* What the result of a compile depends on. ccache and sccache see only a part of that by themselves. */

bool skips_preprocessor(const struct item *input);
/* The word for which the compile reads or writes more than a cache can know of; null if there is none. */
const char *cache_obstacle(const struct invocation *invocation);

/* Text that changes when the program is replaced. */
const char *program_stamp(const char *path);
/* A hash of everything but the source: options, target, tools and variables. */
const char *cache_key(const struct context *context, const struct invocation *invocation);

/* A copy of a compile that only preprocesses, and leaves a file *.ii in `directory` for each side. */
struct invocation *preprocessing_of(const struct invocation *compile, const char *directory);
/* The content of those files; never twice the same if assembler_reads_files(). */
UT_string *preprocessed_sides(const char *directory);
bool assembler_reads_files(const UT_string *sides);

/* In a key, it rules out a hit. */
const char *unrepeatable_text(void);
