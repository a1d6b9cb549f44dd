/* What an invocation sets out to do. */
#pragma once

#include "cmdline/invocation.h"

/* Works out invocation->phase. Parsing and copying do it, and so must whoever changes where it stops. */
void intent_settle(struct invocation *invocation);
/* Adds an option such as -c, and does that. */
void intent_stop_at(struct invocation *invocation, enum option_id id);
/* The roles of its inputs. */
unsigned intent_inputs(const struct invocation *invocation);
/* Whether it runs nvlink or the host linker. */
bool intent_links(const struct invocation *invocation);
/* Whether it compiles relocatable device code. */
bool intent_is_relocatable(const struct invocation *invocation);
/* Whether it links no shared library at all. */
bool intent_is_static(const struct invocation *invocation);
/* Whether it is to write the same bytes each time, as SOURCE_DATE_EPOCH, -frandom-seed or a prefix map
   show. */
bool intent_is_reproducible(const struct invocation *invocation);
/* The options that ask about nvcc itself. */
#define NVCC_QUERIES OPT_VERSION, OPT_HELP, OPT_LIST_GPU_ARCH, OPT_LIST_GPU_CODE
/* Whether it asks about the host compiler, as -dumpmachine does. */
bool intent_asks_compiler(const struct invocation *invocation);
/* Whether it has an option that the host compiler cannot follow. */
bool intent_needs_nvcc(const struct invocation *invocation);
/* -Werror all-warnings */
bool intent_makes_warnings_errors(const struct invocation *invocation);
/* 32 or 64 if an option says so, else 0. */
int intent_bits(const struct invocation *invocation);
/* The value of a true-or-false option. */
bool intent_switch(const struct invocation *invocation, enum option_id id, bool otherwise);

/* The file that it writes for `source`, which may be null in a link; null for standard output. */
const char *intent_output(const struct invocation *invocation, const char *source);
/* Where a file goes that has no -o of its own. */
const char *intent_default_output(const struct invocation *invocation, const char *name);
/* The same as intent_output() for the dependency file of -MD or -MMD; null without those. */
const char *intent_dependency_file(const struct invocation *invocation, const char *source);
