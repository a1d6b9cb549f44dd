/* Reads words in gcc's grammar. Each keeps its place and its spelling, unless a pass changes it. */
#pragma once

#include "cmdline/invocation.h"

/* The words with each @file replaced by its content, as gcc does before it reads any. */
struct strings gcc_words_expanded(struct strings words);

/* `is_cxx`: as g++ reads them, for which a .c file is C++. */
struct invocation *gcc_parse(struct strings words, bool is_cxx);
/* The same for the words of ld itself, as gcc would have passed them on. */
struct invocation *ld_parse(struct strings words);
