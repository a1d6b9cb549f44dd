/* The steps of --cross-from. */
#pragma once

#include "probe/sysroot.h"
#include "target/rules.h"

/* Fails if the address is none, or if this machine lacks a program. */
void transfer_check(const char *address);
/* Makes `root`, which holds no symlink, a copy of the board or folder. Files that `previous` has already are
   linked from there. `rule` may be null. */
void transfer_run(const char *source, const char *root, const char *previous, const struct target *rule);

/* Makes each link lead where it does on the board, but inside `root`, so that no tool can follow one out. It
   removes devices and pipes, takes special modes away, and lets the owner read and write all. Returns the
   board's paths of the links that lead to nothing. */
struct strings tree_make_safe(const char *root);
void links_remove(const char *root);

/* Gives what is new or different in `root` the current time, and the rest its time in `previous`, which need
   not exist. The board's own times are of no use: dpkg dates a file by its package. */
void changes_date(const char *root, const char *previous);

/* A copied tree's `compatible` strings, the most specific first; none on a machine without a device tree. */
struct strings device_tree_compatible(const char *root);
/* The target whose rule lists the earliest of them, or null. It is none that is, or extends, `saved_as`. */
const struct target *device_tree_board(struct rules *rules, struct strings compatible, const char *saved_as);

/* What builds will miss in it. `dangling` has the board's paths of all links that lead to nothing. */
void warn_of_dangling_links(const char *root, struct strings dangling);
void warn_of_missing_headers(const struct sysroot *sysroot, const struct cpu *cpu);
