/* Flat YAML mappings, read into a struct through a table of its fields. */
#pragma once

#include "base/base.h"

struct record_entry {
    const char *key;
    const char *place; /* file:line */
    struct strings values;
    bool is_list;
    struct record_entry *next;
};

struct record {
    const char *place;
    struct record_entry *entries;
    struct record *prev, *next;
};

/* A file holds a mapping, a list of mappings, or several documents of those. */
struct record *records_parse(const char *text, const char *path);
struct record *records_read(const char *path, const char *what);
/* For a file that we wrote, whose first record has its `format`. False if it has not. Fails if that is
   newer. */
bool records_have_format(const struct record *records, const char *path, int newest);
const struct record_entry *record_entry(const struct record *record, const char *key);

enum field_type {
    FIELD_TEXT,        /* const char * */
    FIELD_NUMBER,      /* int */
    FIELD_VERSION,     /* int, see version.h */
    FIELD_GPU,         /* struct gpu */
    FIELD_LIST,        /* struct strings, which a later record replaces */
    FIELD_GROWING_LIST /* struct strings, which a later record adds to */
};

/* Tables of these end with a null key. */
struct field {
    const char *key;
    enum field_type type;
    size_t offset;
};

/* Null if there is none. */
const struct field *field_named(const struct field *fields, const char *key);
/* Fails, with file and line, on an unknown key or a value of the wrong type. */
void record_apply(const struct record *record, const struct field *fields, void *object);
/* YAML that record_apply() reads back into an equal struct. */
const char *record_text(const struct field *fields, const void *object);
