/* The choices that --cross-toolkit stores in a toolkit directory. docs/toolkit-directory.md has the
   format. */
#pragma once

#include "toolkit/renewal.h"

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
    struct strings sources;       /* see toolkit/renewal.h */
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
