/* What a copied tree shows: which board it is from, and what builds will miss in it. */
#pragma once

#include "probe/sysroot.h"
#include "target/rules.h"

/* Its `compatible` strings, the most specific first; none on a machine without a device tree. */
struct strings device_tree_compatible(const char *root);
/* The target whose rule lists the earliest of them, or null. It is none that is, or extends, `saved_as`. */
const struct target *device_tree_board(struct rules *rules, struct strings compatible, const char *saved_as);

/* Warnings of what builds will miss in a copied tree. */

/* `dangling` has the board's paths of all links that lead to nothing. */
void warn_of_dangling_links(const char *root, struct strings dangling);
void warn_of_missing_headers(const struct sysroot *sysroot, const struct cpu *cpu);
