/* Reads words in nvcc's grammar, and in gcc's where nvcc's would reject or misread them. */
#pragma once

#include "cmdline/invocation.h"

/* `listed` holds the options of the toolkit's own --help (see help_parse), and may be empty. */
struct invocation *parse_words(struct strings words, struct table *listed);
