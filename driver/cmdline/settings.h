/* Our own options: everything that starts with --cross-. */
#pragma once

#include "base/base.h"

/* An option that may have a list of names. */
struct listing {
    bool is_given;
    struct strings names;
};

/* What a run is asked to do. --cross-fetch can go with any of them, and is done first. */
enum job {
    JOB_BUILD,
    JOB_EXPLAIN,
    JOB_CHECK,
    JOB_DOCTOR,
    JOB_TOOLKIT,
    JOB_EXEC,
    JOB_ENTER,
    JOB_RUN,
    JOB_SAVE,
    JOB_LIST,
    JOB_FETCHED,
    JOB_UNFETCH,
};

/* Null or false where an option was not given. */
struct settings {
    enum job job;
    const char *target;
    const char *backend;
    const char *cuda;
    const char *clang;
    const char *sysroot;
    const char *cuda_libs;
    const char *launcher;
    const char *toolkit; /* the directory to write */
    const char *from;    /* the board, image or archive to copy */
    const char *save;    /* the archive to write */
    const char *on;      /* the board that runs programs */
    const char *prefix;  /* of a program named PREFIX-nvcc, which is the target if there is such a one */
    struct strings rules;
    struct strings exec; /* the command of --cross-exec, --cross-enter or --cross-run */
    struct listing packages;
    struct listing fetch; /* with the libraries */
    const char *lock;
    struct strings allow;
    bool json;
    bool help;
    bool version;
};

/* `word` is --cross-NAME or --cross-NAME=VALUE. */
void settings_apply(struct settings *settings, const char *word);
/* For a step of our own: applies the words before --, and returns the command behind it. */
struct strings settings_apply_leading(struct settings *settings, struct strings words);
/* The job of an option whose value is the rest of the command line; JOB_BUILD for any other word. */
enum job job_taking_rest(const char *word);
/* Fails if another job was asked for already. */
void settings_add_job(struct settings *settings, enum job job);
/* Whether `word` is an option whose value has yet to come. */
bool setting_awaits_value(const char *word);
/* The options that would give these settings again, from any directory. */
struct strings settings_words(const struct settings *settings);
/* One line for each option. */
const char *settings_help(void);
