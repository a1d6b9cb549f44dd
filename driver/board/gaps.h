/* Warnings of what builds will miss in a copied tree. */
#pragma once

#include "probe/sysroot.h"

/* `dangling` has the board's paths of all links that lead to nothing. */
void warn_of_dangling_links(const char *root, struct strings dangling);
void warn_of_missing_headers(const struct sysroot *sysroot, const struct cpu *cpu);
