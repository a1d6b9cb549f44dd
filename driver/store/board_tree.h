/* Puts a copied tree in order: its symlinks, and the times of its files. */
#pragma once

#include "base/strings.h"

#include <stdbool.h>

/* Makes each link that rsync left disabled lead where it does on the board, but inside `root`, so that no
   tool can follow one out. Returns the board's paths of those that lead to nothing. */
struct strings links_confine(const char *root);
void links_remove(const char *root);

/* What a new copy of a board changes, for builds that go by the times of files. */

/* Gives what is new or different in `root` the current time, and the rest its time in `previous`, which need
   not exist. The board's own times are of no use: dpkg dates a file by its package. Returns whether the two
   trees differ. */
bool changes_date(const char *root, const char *previous);
