/* NVIDIA's libraries, from rules/libraries/catalogue.yaml. docs/architecture.md has the keys. */
#pragma once

#include "target/record.h"

struct library {
    const char *name;
    const char *title;
    const char *part;        /* that --cross-fetch knows it by */
    const char *comes_with;  /* toolkit, driver, nothing or unknown */
    const char *fetch_omits; /* what the fetched part is without; or null */
    struct strings files;    /* by their names for -l, each also with _static */
    struct strings headers;
    struct strings except;
    struct strings symbols;
    struct strings sonames;        /* NUMBER FIRST LAST */
    struct strings needs;          /* FILE OTHER: the real one needs that, though its stub does not say so */
    struct strings moved_headers;  /* NAME SUCCESSOR */
    struct strings in_wheels;      /* the requirements that install it, without their -cuNN */
    int newest;                    /* the major number of a product of its own, as far as we know */
    struct strings board_packages; /* FILE DEB RPM */

    /* The rest is about its first file, where a release is without that. */
    int absent_from, absent_until; /* 0 leaves that end open */
    const char *absent_because;    /* null if every release has it */
    struct strings successors;
    const char *callers_must; /* null if no host code calls it */
    struct library *next;
};

const struct library *catalogue(void);
struct strings catalogue_names(void);
/* The recipes in it, as records. */
const struct record *catalogue_recipes(void);

/* Each of these takes a name for -l, which may be null. */
/* Null if the catalogue does not list it. */
const struct library *library_named(const char *name);
/* Whether it comes with the toolkit or the driver. */
bool is_toolkit_library(const char *name);
bool is_driver_library(const char *name);
/* The one of NVIDIA's others that it needs; or null. */
const char *library_needed_by(const char *name);
/* What --cross-fetch would call it. */
const char *part_of_library(const char *name);
/* The entry that says why that release has no such file; else null. */
const struct library *library_absent_in(int cuda, const char *name);
/* Whether the symbol is named like one of that library's. */
bool library_has_symbol(const char *name, const char *symbol);

/* A name from `board_packages`, for that release if it is known. */
const char *library_package(const char *name, int cuda);

/* For what lies in a toolkit's folders, listed or not. */
bool is_named_like_nvidias_library(const char *name);
bool is_named_like_nvidias_header(const char *name);

struct releases {
    int first, last; /* 0 if unknown */
};

/* The CUDA releases that ship a library under that soname. */
struct releases releases_with(const char *soname);
/* NAME for a path that ends in libNAME.a, libNAME.so or libNAME.so.N; else null. */
const char *library_name(const char *path);
