/* A front is a program of a toolkit directory that is nvcc-cross under another name: bin/cc, for one. It is a
   YAML file whose first line makes the kernel run us, so no shell starts, and yet a compiler cache sees a
   file that differs from that of every other directory. */
#pragma once

#include "toolkit/choices.h"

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
