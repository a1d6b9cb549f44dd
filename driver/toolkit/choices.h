/* The choices that --cross-toolkit stores in a toolkit directory. docs/toolkit-directory.md has the
   format. */
#pragma once

#include "resolve/context.h"

#define CHOICES_FILE "nvcc-cross.yaml"
/* Where it keeps its relay, if its compiler needs one. */
#define RELAY_FOLDER "libexec/host"

/* Where it keeps the links that correct its sysroot. */
#define OVERLAY_FOLDER "libexec/sysroot"
/* Where it keeps a folder for each linker that -fuse-ld can name. */
#define LINKERS_FOLDER "libexec/linkers"
/* The libomp that a clang without one borrows. */
#define OPENMP_FOLDER "libexec/openmp"

enum { CHOICES_FORMAT = 4 };

struct choices {
    int format;
    const char *command; /* that writes the directory again */
    const char *nvcc;
    const char *nvcc_stamp; /* shows whether that nvcc has changed */
    const char *compiler;
    struct strings compiler_launcher;
    struct settings settings;     /* the backend, the sysroot, the CUDA libraries, the launcher and `allow` */
    struct fetched_files fetched; /* the compiler, the runtime, torch and the libraries */
    const char *named_target;     /* NAME@SYSTEM as it was given, if it was */
    const char *system;           /* the name of the one that is known, if one is */
    struct strings sources;       /* see rule_sources() */
    const char *sources_stamp;    /* shows whether one of those has changed */
    struct strings renewal;       /* the options with which --cross-exec keeps it up to date; else none */
    struct target target;
    const struct system *systems;

    const char *directory; /* not stored */
};

/* `place` is the directory or its bin/nvcc. Null if it is no toolkit directory of ours. */
const struct choices *choices_read(const char *place);
/* What --cross-target says to mean it. */
const char *choices_target_name(const struct choices *choices);
const char *choices_text(const struct choices *choices);
/* The part of that text which decides what is built. */
const char *choices_identity_text(const struct choices *choices);
const char *toolkit_stamp(const struct toolkit *toolkit);

/* Fails, with the command that regenerates the directory, if the toolkit is gone or has changed. */
const struct toolkit *choices_toolkit(const struct choices *choices);

/* Fills in what the command line has left open, unless that names another target. False if the directory's
   own files do not suit the command line, so that only its toolkit and its settings are taken. */
bool context_load_choices(struct context *context, const struct choices *choices);
/* Then has the context use those files. */
void context_use_directory(struct context *context, const char *directory);

/* Whether `path` lies in a fetched part. */
bool is_fetched(const char *path);
/* The user's rules for a target, and that of a copied board. With the record of a fetch, these are the
   sources of its choices: what was built before one of them changed is out of date. */
struct strings rule_sources(const struct rules *rules, const struct target *target);
/* Text that changes when one of them is written. Null if one is gone. */
const char *sources_stamp(struct strings sources);

/* Reads a toolkit directory as choices_read() does. It is first written again if it has an older format, or
   if --cross-exec keeps it and its sources have changed: a build tree may be built without --cross-exec. */
const struct choices *choices_read_renewed(const char *place);

/* A front is a program of a toolkit directory that is nvcc-cross under another name: bin/cc, for one. It is a
   YAML file whose first line makes the kernel run us, so no shell starts, and yet a compiler cache sees a
   file that differs from that of every other directory. */

/* The kernel puts this, and then the file's path, before the arguments. */
#define FRONT_OPTION "--cross-front"

struct front {
    const char *job;       /* see commands/front_jobs.c */
    struct strings words;  /* for the job, such as the program that it stands for */
    const char *directory; /* as it was written */
    const char *identity;  /* changes whenever what the directory builds would */
    const char *command;   /* that writes the directory again */
};

const char *front_text(const struct front *front);
/* Fails if its directory has moved. */
const struct front *front_read(const char *path);
/* The C or C++ compiler of that toolkit directory that `path` is; else null. It stands for the program in its
   words, or with none for the compiler that the directory has pinned. */
const struct front *compiler_front(const char *path, const char *directory);

/* Its files name the directory by its path. So that a moved one does not obey whatever lies there now, each
   looks for this file, which only that directory has. */
const char *identity_file(const struct front *front);
const char *moved_message(const struct front *front);
_Noreturn void front_fail_damaged(const struct front *front);
/* Fails so if they cannot be read. */
const struct choices *choices_of(const struct front *front);
