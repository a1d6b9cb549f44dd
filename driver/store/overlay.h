/* The files of a sysroot that a compiler on this machine would get wrong, put right in a directory of
   our own, so that the sysroot is never changed. */
#pragma once

#include "probe/sysroot.h"
#include "store/tree.h"

/* Links for the libraries that are reached through an absolute symlink, and for those in `gcc_directory`,
   which may be null. That one cannot be searched as it is: it also holds the board's own compiler. */
struct tree overlay_tree(const struct sysroot *sysroot, const char *gcc_directory);

/* The same for the top of its header directories, where Debian's alternatives put cudnn.h and cblas.h. */
struct tree header_overlay_tree(const struct sysroot *sysroot);

/* The same for the top of any of its directories. */
struct tree corrected_links(const struct sysroot *sysroot, struct strings directories);
