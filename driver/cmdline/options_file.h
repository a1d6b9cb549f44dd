/* The text of nvcc's options files, of gcc's @files and of nvcc's environment variables. */
#pragma once

#include "base/base.h"

enum word_source {
    FROM_OPTIONS_FILE,  /* double quotes and backslashes, which are removed */
    FROM_RESPONSE_FILE, /* the same, and single quotes */
    FROM_VARIABLE,      /* double quotes, which stay in the word */
};

/* `name` is for the error message. */
struct strings options_text_split(const char *text, enum word_source source, const char *name);

/* Text that both nvcc and gcc read back as `words`. */
const char *options_text_join(struct strings words);

/* The same, in a temporary file; returns its path. */
const char *options_file_write(struct strings words);

/* Counts what one command has read, so that loops and floods of files end quickly. */
struct file_budget {
    size_t bytes;
    size_t files;
};

/* `depth` is the number of files that are being read already. */
struct strings options_file_read(const char *path, enum word_source source, int depth,
                                 struct file_budget *budget);
