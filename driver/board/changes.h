/* What a new copy of a board changes, for builds that go by the times of files. */
#pragma once

#include <stdbool.h>

/* Gives what is new or different in `root` the current time, and the rest its time in `previous`, which need
   not exist. The board's own times are of no use: dpkg dates a file by its package. Returns whether the two
   trees differ. */
bool changes_date(const char *root, const char *previous);
