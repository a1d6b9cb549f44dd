/* What a link is made of: the files that it reads, found the way that the linker finds them. */
#pragma once

#include "probe/libraries.h"
#include "resolve/context.h"

struct link_file {
    struct item *item;            /* an input or a -l */
    const struct binary *binary;  /* null for a -l that is in none of the directories */
    const struct object *objects; /* those of `binary`, unless it is a shared library */
    const char *skipped;          /* a file for another CPU that a -l passed over */
    struct strings needed;        /* by a shared library */
    bool is_static;               /* a -l under -Bstatic */
    bool is_whole;                /* under --whole-archive */
    struct link_file *prev, *next;
};

struct link {
    struct link_file *files;    /* none for a command that stops before the link */
    struct strings directories; /* the command's own -L that exist, each once */
    struct table *holders;      /* NAME -> those of them that have a libNAME.a or libNAME.so */
    const char *indexed;        /* the directories and libraries that `holders` was made for */
    struct strings imported;    /* the sonames of its import libraries */
    struct strings left_out;    /* the libraries that CUDA no longer has, by their -l names */
    struct table *binaries;     /* by path, so that each is read once */
};

/* Makes invocation->link, or brings it up to date with the items. It reads only what is new. */
pass link_survey;

/* Whether a source, object or library of the command shows that it needs CUDA, or the C++ library. */
bool link_uses_cuda(const struct context *context, const struct invocation *invocation);
bool link_uses_cxx(const struct invocation *invocation);
/* The NAME of -lNAME, -l:libNAME.a or an input libNAME.so; null for another file. */
const char *item_library(const struct item *item);

/* The objects that the host linker will take: all plain ones, and the members that something refers to.
   Keyed by their names, and read with their symbols. */
struct table *link_reached(const struct link *link);
