/* The one run of rsync, over the user's ssh. */
#pragma once

/* Fails if the address is none, or if this machine lacks a program. */
void transfer_check(const char *address);
/* Makes `root`, which holds no symlink, a copy of the board. Files that `previous` has already are linked
   from there. Symlinks arrive disabled, for links_confine(). */
void transfer_run(const char *address, const char *root, const char *previous);
