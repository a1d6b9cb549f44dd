/* Which board a copied tree is from, by what its kernel says of the hardware. */
#pragma once

#include "target/rules.h"

/* Its `compatible` strings, the most specific first; none on a machine without a device tree. */
struct strings device_tree_compatible(const char *root);
/* The target whose rule lists the earliest of them, or null. It is none that is, or extends, `saved_as`. */
const struct target *device_tree_board(struct rules *rules, struct strings compatible, const char *saved_as);
