/* Which programs of a root have a twin. One counts only if it is the same version and gives the same result.
 */
#pragma once

#include "probe/dpkg.h"
#include "run/root.h"

struct twins {
    struct program *programs;
    struct strings packages; /* whose programs those are */
    struct strings remarks;
    struct strings shortfalls; /* for the doctor: what runs emulated, and why */
};

/* It takes seconds after a fetch or an upgrade, and is then remembered in the twins' folder. */
struct twins twins_of(const struct root *root);
/* For a root whose packages were just unpacked, and whose programs cannot run yet: those that need no trial.
 */
struct program *twins_for_bootstrap(const struct root *root, const struct package *packages);

/* Inside the root, with every candidate in its table: compares them with their originals. It returns lines of
   PATH, a tab, and either what differs or, after a tab, the arguments with which it does. */
struct strings twins_try(const struct program *candidates);
