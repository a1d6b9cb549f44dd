/* What a command itself says about its host compiler. */
#pragma once

#include "cmdline/invocation.h"
#include "probe/compiler.h"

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
