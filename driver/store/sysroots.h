/* The sysroots in the store, and the ways to fill one. docs/fetching.md describes their folders. */
#pragma once

#include "resolve/context.h"
#include "run/root.h"
#include "store/parts.h"

/* In a sysroot's folder: the copy in use, and in any copy, its tree and its records. */
#define SAVED_CURRENT "current"
#define SAVED_ROOT "root"
#define SAVED_PACKAGES "packages.yaml"
#define SAVED_CONTENTS "contents"

/* The folder for the sysroot of a target that is no copied board, by the name of its record. Null if the user
   has no store. */
const char *sysroot_folder(const char *name);
struct strings sysroot_names(void);
/* The tree in use there; null if there is none. `folder` may be null. */
const char *sysroot_in(const char *folder);
/* The folder in the store that has that tree, or the twins of a tree of the user's. */
const char *folder_for_root(const char *root);
/* The record that changes when a fetch changes that tree; null for a tree of the user's. */
const char *sysroot_record_file(const char *root);
bool sysroot_is_of_packages(const char *root);
/* What there is to enter for a context that has found its sysroot; null if nothing. */
struct root *context_root(const struct context *context);

/* Replaces a sysroot, whole or not at all, and one run at a time. */
struct update {
    const char *folder;
    const char *next;     /* the copy in the making */
    const char *root;     /* its tree. It has no symlinks, but may have files of a run that failed */
    const char *previous; /* the tree in use, which need not exist */
};

struct update update_begin(const char *folder);
/* Empties the tree, and has it removed unless it is committed. */
void update_start_afresh(const struct update *update);
/* Puts the new copy in the old one's place in one step, or with `is_changed` false, drops it. */
void update_commit(const struct update *update, bool is_changed);
void sysroot_remove(const char *folder);
/* `copy` gets hard links to all files of `original`. */
void link_tree(const char *original, const char *copy);

/* Makes the target's sysroot from packages, or adds those that it does not have. Returns its record, or null
   if it has no packages and none are wanted. `lock` may be null. */
struct part *sysroot_add_packages(const struct context *context, const struct fetched *lock);
/* Gets the twins that are missing, and tries them. Returns their record, or null. */
struct part *sysroot_add_twins(const struct context *context, const struct fetched *lock);

enum source_kind { FROM_BOARD, FROM_IMAGE, FROM_ARCHIVE, FROM_FOLDER };
enum source_kind source_kind_of(const char *source);
/* Fails if it is none, or if this machine has no program for it. */
void source_check(const char *source, enum source_kind kind);
/* Fills the tree from an image or an archive. */
void source_unpack(const char *source, enum source_kind kind, const struct update *update,
                   const struct cpu *cpu);
void sysroot_save(const char *root, const char *file);

/* Notes what the source gave, carries over what the user has installed in the old tree, and says what
   changed. Returns whether anything did. */
bool contents_settle(const struct update *update, struct strings allowed);

/* The way to add a package with that file to the context's sysroot, as a `fix:` line; null if none is known.
 */
const char *advice_for_header(const struct context *context, const char *name);
const char *advice_for_library(const struct context *context, const char *name);
