/* A system to run programs in, and what is put into it for one run. */
#pragma once

#include "run/programs.h"
#include "store/generated.h"
#include "target/rules.h"

struct root {
    const char *path; /* "" in a container, which is its own root */
    const struct target *target;
    const struct rules *rules;
    const char *twins;          /* their folder, which need not exist */
    struct strings only_shared; /* if any, these take the place of the user's folders */
};

struct furnishing {
    struct tree files;        /* those of RUN_FILES */
    struct table *placed;     /* a path inside -> the file or folder of this machine that is shown there */
    struct program *programs; /* the first entry for a file counts */
    bool needs_kernels_help;  /* programs that are not in the table must reach the dispatcher too */
    bool is_for_root;         /* to install packages, all of whose files stay the user's */
};

/* Runs `inside` in a child that has entered, as delegate_start() does. Returns its wait status. */
int root_run(const struct root *root, struct furnishing furnishing, int (*inside)(void *state), void *state);
/* Waits until nobody is inside, and keeps it so until this run ends. Whatever a killed run has left of its
   furnishing is taken out. */
void root_lock(const char *path);
/* In a container of another CPU's system, lets this machine's programs start until this run ends. They get
   the loader and the libraries of the twins, once those are there. Elsewhere it does nothing. */
void container_lend_loader(void);
/* Whether its programs are for another CPU than this machine's. Only then has it twins. */
bool root_is_emulated(const struct root *root);
/* Null if this machine can run the root's programs, and else why not, with the fix. */
const char *root_obstacle(const struct root *root);

/* Where a path of this machine is inside. */
const char *path_inside(const struct root *root, const char *path);
/* The folders that are the same inside and outside: the user's files. */
struct strings shared_folders(const struct root *root);

/* The rest is for root.c. */

/* Returns a process that is in new namespaces, in which the root is furnished. It ends with `*hold`. */
pid_t namespaces_start(const struct root *root, struct table *links, struct table *mounts, int *hold);
/* Null if they can be made, and else why not, with the fix. */
const char *namespaces_obstacle(void);
void namespaces_join(pid_t holder);
/* Has the kernel start the dispatcher for the programs of that CPU. False if it has no private binfmt_misc.
 */
bool dispatcher_register(const struct cpu *cpu);

/* Changes to a root that last while anybody is inside. Each is noted there first, so that none outlives a run
   that was killed by more than the next run. Paths are the root's own. */
#define JOURNAL "/.nvcc-cross-changes"
/* Returns where it is outside. */
const char *journal_make_mount_point(const char *root, const char *path, bool is_folder);
void journal_make_link(const char *root, const char *path, const char *target);
/* Puts the dispatcher in the place of each program. */
void journal_exchange(const char *root, const struct program *programs, const char *dispatcher);
void journal_undo(const char *root);
