/* The packages that hold a sysroot's twins, in a folder of their own. docs/fetching.md has the layout. */
#pragma once

#include "run/root.h"
#include "store/apt.h"
#include "store/parts.h"

struct twin_plan {
    const struct root *root;
    const struct apt *apt; /* null if the folder is up to date, or cannot be brought so */
    const char *problem;
    struct part record;
    struct strings stanzas; /* of the packages with programs */
    struct deb *debs;       /* all of them */
    struct deb *missing;
};

/* For a root that has, or will have, those packages. `pins` are those of a lock file. */
struct twin_plan *twins_plan(const struct root *root, const struct system *system,
                             const struct package *packages, struct strings pins);
/* Downloads them, and puts the new folder in the old one's place. */
void twins_fetch(const struct twin_plan *plan);
/* What was fetched, as a part of a lock file; or null. */
struct part *twins_record(const char *folder);

/* Those in the folder that have programs. */
struct package *twin_packages(const char *folder);
/* The one among them that may stand in for `original`; or null. */
const struct package *twin_package_of(const struct package *twins, const struct package *original,
                                      const struct root *root);
bool twin_has_same_source(const struct package *twin, const struct package *original);
/* Where its files are, below the folder. */
const char *twin_package_folder(const char *name, const char *version);
/* The path that a file of such a package has on the board. */
const char *twins_original_path(const char *path, const struct target *target);
