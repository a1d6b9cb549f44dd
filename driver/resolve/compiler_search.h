/* Looking for a compiler that builds for the target. */
#pragma once

#include "resolve/context.h"

#define NDK_TOOLCHAINS "toolchains/llvm/prebuilt"

struct search {
    const struct context *context;
    const char *triple;             /* for a clang, if the command names one */
    bool takes_any_version;         /* -allow-unsupported-compiler */
    const struct compiler *too_new; /* the first that fits but for its version */
    struct strings rejections;      /* why others that are installed will not do */
    const char *missing;            /* the first reason to give up, with the fix */
};

/* Records such a reason, and returns null. */
const struct compiler *search_miss(struct search *search, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* The same, with what was looked for, what was found, and what to install. */
const struct compiler *search_found_none(struct search *search);

/* `compiler` with the flags that turn it to the target; null if it cannot build for that. */
const struct compiler *search_fit(struct search *search, const struct compiler *compiler);
/* Whether the toolkit's headers accept its version. */
bool search_accepts(struct search *search, const struct compiler *compiler);

/* The directory of a gcc's crtbegin.o; null for another compiler. */
const char *gcc_installation(const struct compiler *compiler);

/* Each returns the first that fits and is accepted, or null. */
/* `name` may be null. */
const struct compiler *search_program(struct search *search, const char *name);
/* `stem`, then stem-N from the newest N down. */
const struct compiler *search_versions(struct search *search, const char *stem, int preferred_version);
const struct compiler *search_for_target(struct search *search, int preferred_version);

/* `found`, or another version of it that is closer to the system's C++ library. Null for null. */
const struct compiler *search_for_system(struct search *search, const struct compiler *found);

/* The clang of the clang backend. */
const struct compiler *search_cuda_clang(struct search *search);

/* What a compiler is, with no flags of the command's. */
const struct compiler *compiler_identify(struct strings launcher, const char *path);

/* The compiler of -ccbin; null without that option. If it is not installed, only `problem` and `path` are
   set. */
const struct compiler *named_compiler(const struct invocation *invocation);

/* The triple of a --target host flag, or null. */
const char *named_triple(const struct invocation *invocation);

/* 11 for g++-11, as a version; 0 for a name without one. */
int pinned_version(const char *path);
/* gcc, g++, cc or c++, pinned or not: "whatever the system has". */
bool is_plain_compiler(const char *path);
/* The path of its C++ driver without the version: g++ for gcc-12. */
const char *unpinned_compiler(const char *path);

/* Fills in an Android target's NDK, API level and backend, before the compiler is chosen. `named` is that of
   -ccbin, or null. */
void settle_android(struct context *context, struct search *search, struct invocation *invocation,
                    const struct compiler *named);
