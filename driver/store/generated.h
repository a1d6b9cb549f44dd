/* The files that we generate for a command, in the cache or in a toolkit directory. */
#pragma once

#include "binary/binary.h"
#include "probe/compiler.h"
#include "probe/sysroot.h"
#include "probe/toolkit.h"

/* Files and symlinks, described as data before they are written. An empty tree is all zeros. */
struct tree {
    struct table *entries; /* relative path -> its content or target */
};

/* The first entry of a path wins. */
void tree_add_link(struct tree *tree, const char *path, const char *target);
void tree_add_bytes(struct tree *tree, const char *path, const UT_string *content);
void tree_add_program(struct tree *tree, const char *path, const UT_string *content);
void tree_add_text(struct tree *tree, const char *path, const char *text);
void tree_add_script(struct tree *tree, const char *path, const char *text);
/* `folder` may be null. */
void tree_add_tree(struct tree *tree, const char *folder, struct tree inner);

/* The same tree, with each absolute link leading where `moved` says. */
struct tree tree_relinked(struct tree tree, const char *(*moved)(const void *state, const char *path),
                          const void *state);

bool tree_entry_is_written(const struct table *entry, const char *directory);
bool tree_is_written(struct tree tree, const char *directory);
/* Writes what is missing or differs, each entry atomically. `mask` is taken from the modes of files. */
bool tree_write(struct tree tree, const char *directory, unsigned mask);

/* A directory with that content: in the cache, or else one that lasts for this run. */
const char *tree_cached(struct tree tree, const char *kind);
/* The path of one such file. */
const char *file_cached(const char *kind, const char *name, const char *text);

/* An archive with no members, for where a tool insists on one. */
#define EMPTY_ARCHIVE "!<arch>\n"

/* The files of a sysroot that a compiler on this machine would get wrong, put right in a directory of
   our own, so that the sysroot is never changed. */

/* Links for the libraries that are reached through an absolute symlink, and for those in `gcc_directory`,
   which may be null. That one cannot be searched as it is: it also holds the board's own compiler. */
struct tree overlay_tree(const struct sysroot *sysroot, const char *gcc_directory);
/* The same for the top of its header directories, where Debian's alternatives put cudnn.h and cblas.h. */
struct tree header_overlay_tree(const struct sysroot *sysroot);
/* The same for the top of any of its directories. */
struct tree corrected_links(const struct sysroot *sysroot, struct strings directories);

/* The bytes of a shared library for the compiler's target with the soname, symbols and symbol versions of
   `model`. Every function in it stops the program, on aarch64 with its name. It needs the soname `needed`, if
   that is not null, and a linker finds that one beside it or in the folder NEEDED_IMPORTS there. */
const UT_string *import_library(const char *model, const char *needed, const struct compiler *compiler);
#define NEEDED_IMPORTS "needed"
/* The same for a program to load here, perhaps also with dlopen(). */
const UT_string *stand_in_library(const char *model, const char *needed, const struct compiler *compiler,
                                  bool can_be_opened);
/* The same, from a list of symbols. */
const UT_string *import_library_of(const char *soname, const struct symbol *exports,
                                   const struct compiler *compiler);

/* For a link against a libc that is older than the compiler's: copies of its libstdc++ and the like whose own
   imports are weak. The linker would reject what they want from their newer libc, although the target's
   copies are the ones that load. Everything else in the link is checked as ever. */
struct tree runtime_libraries_tree(const struct compiler *compiler);

/* nvcc takes one word for its host compiler, and probes it with none of the user's flags. A relay is a
   symlink to us, with a command in a file beside it, that stands for a compiler with a launcher or flags. */
bool relay_is_needed(const struct compiler *compiler);
/* The relay's name within its tree. */
const char *relay_name(const struct compiler *compiler);
struct tree relay_tree(const struct compiler *compiler);

/* Does not return if we were started through a relay. */
void relay_if_called(struct strings argv);

/* Shows a toolkit of any layout in NVIDIA's, through symlinks. It adds nvvm/, the tools under bin/, and under
   libexec/ the real nvcc with a profile that takes the tree for its toolkit. The profile expects include/ and
   lib/ under `target_folder`. */
void toolkit_view_add(struct tree *tree, const struct toolkit *toolkit, const char *target_folder);
/* Where that nvcc is, in a written tree. */
const char *toolkit_view_nvcc(const char *directory);

/* Links to CUDA's headers alone, for a directory that also holds the build machine's libc. */
struct tree cuda_headers_tree(const char *directory);

/* The same nvcc, with more lines in its profile, and scripts in front of its tools. It may be all zeros. */
struct amendment {
    struct strings lines; /* in which $(_HERE_) is the directory of `files` */
    struct tree files;
    struct strings tools; /* the names of those that `launcher` is to run */
    struct strings launcher;
};

/* The path to run it by, in place of `nvcc`. */
const char *amended_nvcc(const struct toolkit *toolkit, const char *nvcc, struct amendment amendment);
