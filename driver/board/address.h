/* The [USER@]HOST of --cross-from. */
#pragma once

/* The board's root as an argument of rsync. Fails on anything that rsync or ssh would read as more than a
   name. */
const char *address_for_rsync(const char *address);
