/* Turns words meant for the host compiler or the linker into items, however they were passed. */
#pragma once

#include "cmdline/invocation.h"
#include "cmdline/options_file.h"

/* A flag whose second word has yet to come, perhaps in another -Xcompiler or -Xlinker. */
struct half_flag {
    const char *word;
    struct origin *origin;
};

struct host_words {
    struct invocation *invocation;
    struct origin *origin; /* of the argument being read */
    struct half_flag compiler;
    struct half_flag linker;
    struct file_budget budget;
    int depth;
};

struct item *host_words_add_item(struct host_words *reader, enum option_id id, const char *value);
void host_words_add_compiler_word(struct host_words *reader, const char *word);
void host_words_add_linker_word(struct host_words *reader, const char *word);
void host_words_finish(struct host_words *reader);

/* Puts flags for the compiler first, where the command's own can override them. */
void host_words_prepend(struct invocation *invocation, struct strings words);

/* Build systems pass $(CXX) as -ccbin, launcher, arguments and all; nvcc takes that for one file name. */

/* Leaves at most one -ccbin, with the compiler as its value. What came before that is the invocation's
   ccbin_launcher, and what came after become the first host flags. */
void ccbin_split(struct invocation *invocation);
