/* Our own options: everything that starts with --cross-. */
#pragma once

#include "base/strings.h"

/* An option that may have a list of names. */
struct listing {
    bool is_given;
    struct strings names;
};

/* Null or false where an option was not given. */
struct settings {
    const char *target;
    const char *backend;
    const char *cuda;
    const char *clang;
    const char *sysroot;
    const char *cuda_libs;
    const char *launcher;
    const char *toolkit; /* the directory to write */
    const char *from;    /* the board to copy */
    const char *prefix;  /* of a program named PREFIX-nvcc, which is the target if there is such a one */
    struct strings rules;
    struct strings exec;  /* the build command */
    struct listing fetch; /* with the libraries */
    const char *lock;
    bool fetched;
    bool unfetch;
    bool check;
    bool explain;
    bool list;
    bool doctor;
    bool help;
    bool version;
};

/* `word` is --cross-NAME or --cross-NAME=VALUE. */
void settings_apply(struct settings *settings, const char *word);
/* Whether `word` is an option whose value has yet to come. */
bool setting_lacks_value(const char *word);
/* The options that would give these settings again, from any directory. */
struct strings settings_words(const struct settings *settings);
/* One line for each option. */
const char *settings_help(void);
