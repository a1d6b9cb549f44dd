/* The symlinks of a copied tree. */
#pragma once

#include "base/strings.h"

/* Makes each link that rsync left disabled lead where it does on the board, but inside `root`, so that no
   tool can follow one out. Returns the board's paths of those that lead to nothing. */
struct strings links_confine(const char *root);
void links_remove(const char *root);
