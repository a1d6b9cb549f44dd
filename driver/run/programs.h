/* The table of what runs in the place of the sysroot's programs. The driver writes it, and the dispatcher
   reads it each time that one of them is started. */
#pragma once

#include "base/base.h"
#include "run/inside.h"

enum program_role {
    AS_TWIN = 't',
    AS_DRIVER = 'd',   /* gcc itself */
    AS_COMPILER = 'c', /* cc1 and its like; the words are the original's header folders */
    AS_LINKER = 'l',
    AS_ARCHIVER = 'a',     /* loads every plug-in that it finds */
    AS_ALTERNATIVES = 'u', /* update-alternatives */
    AS_INSTALLER = 'i',    /* has to be root */
    AS_OUR_NVCC = 'n',     /* the words run nvcc-cross, which then gets the twin or the original */
    AS_WORDS = 'w',
};

/* Entries that are for no file, by their stamps. Each has only words. */
#define FOR_EMULATION "emulation" /* qemu and its options */
#define FOR_PROJECT "project"     /* runs the programs that are not the sysroot's */
#define FOR_COMPILES "compiles"   /* goes before gcc */
#define FOR_SKIPPING "skipping"   /* patterns for arguments with which nothing is run at all */
/* The stamp of a file that is the dispatcher itself, and has no original. */
#define NO_ORIGINAL "none"

struct program {
    const char *stamp; /* of the original, which ends the entry when that changes */
    const char *path;
    enum program_role role;
    const char *twin; /* or null */
    struct strings words;
    struct strings environment;
    struct strings unless; /* patterns for arguments with which the original runs */
    struct program *prev, *next;
};

/* Null if there is no such file. */
const char *original_stamp(const char *path);
const char *programs_text(const struct program *programs);
/* Those with that stamp, or all for a null one. */
struct program *programs_in(const char *text, const char *stamp);

/* Where the kernel cannot start the dispatcher for us, that takes the original's name, and the original has
   this one. */
const char *set_aside_path(const char *path);
/* That path if it exists, and else `path`. */
const char *original_of(const char *path);

/* In a user namespace of its own, in which that id is all that this process has. False, with errno, if the
   kernel refuses. */
bool become_user(uid_t user, gid_t group);
/* The same as root, who can give no file away and become nobody else. So those calls succeed and do nothing,
   as package scripts need. */
bool become_root(void);
void pretend_ownership(void);
