/* What subprocesses produced, kept between runs. Everything works without it, more slowly. */
#pragma once

#include "base/base.h"

#include <time.h>

/* Null if there is none that is ours alone. */
const char *cache_directory(void);

/* Null for an entry that is missing or damaged, or one of whose dependencies has changed. */
const UT_string *cache_get(const char *key);
/* `dependencies` are the files that the content depends on. */
void cache_put(const char *key, const UT_string *content, struct strings dependencies);

/* The same for text. */
const char *cache_get_text(const char *key);
const char *cache_put_text(const char *key, const char *text, struct strings dependencies);

/* The same for a list. False, and `list` is left alone, if there is no entry. */
bool cache_get_strings(const char *key, struct strings *list);
/* `started` is the time before the first dependency was read. */
void cache_put_strings(const char *key, struct strings list, struct strings dependencies, time_t started);

/* An entry's form on disk. */
UT_string *cache_entry_encode(const char *key, const UT_string *content, struct strings dependencies);
const UT_string *cache_entry_decode(const char *key, const UT_string *entry);

/* Either member may be null. */
struct probe_reader {
    /* Finds in the output the files behind a wrapper. */
    struct strings (*dependencies_in)(const char *output);
    /* Lines that are of no use are not kept: every later run would pay for reading them. */
    bool (*is_useless)(const char *line);
};

/* Runs a program, or recalls its last successful run. `reader` may be null. */
struct captured probe_run(struct strings argv, const char *input, const struct probe_reader *reader);
