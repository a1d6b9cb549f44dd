/* Reads words in nvcc's grammar, and in gcc's where nvcc's would reject or misread them. */
#pragma once

#include "cmdline/invocation.h"

/* `listed` holds the options of the toolkit's own --help (see help_parse), and may be empty. */
struct invocation *parse_words(struct strings words, struct table *listed);

/* The words with each @file replaced by its content, as gcc does before it reads any. */
struct strings gcc_words_expanded(struct strings words);

/* Reads them in gcc's grammar, and each keeps its place and its spelling. `is_cxx`: as g++ reads them, for
   which a .c file is C++. */
struct invocation *gcc_parse(struct strings words, bool is_cxx);
/* The same for the words of ld itself, as gcc would have passed them on. */
struct invocation *ld_parse(struct strings words);
