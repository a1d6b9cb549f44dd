/* Python's version specifiers (PEP 440) and environment markers (PEP 508), for final releases. It is in C
   since a check must not need Python; a test holds it to pip's own answers. */
#pragma once

#include "target/system.h"

/* In lower case, with a dash for each run of dashes, dots and underscores. */
const char *project_name(const char *name);

/* Whether a release such as 3.10.12 meets a list such as ">=3.7, !=3.9.*". pip ignores a malformed list. */
bool specifiers_allow(const char *specifiers, const char *release);
/* The same for a system's Python. If its third number is not known, any will do. */
bool specifiers_allow_python(const char *specifiers, const struct system *system, int python);
/* The highest major number up to `highest` of which they allow a release; 0 if there is none. */
int specifiers_newest_major(const char *specifiers, int highest);

struct marker_values {
    const struct target *target;
    const struct system *system; /* or null */
    const char *extra;           /* "" for none */
};

/* False if it cannot hold on the target, or is malformed. */
bool marker_may_hold(const char *marker, struct marker_values values);
