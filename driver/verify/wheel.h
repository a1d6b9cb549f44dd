/* What a wheel's name and METADATA say, and which libraries pip installs for it. */
#pragma once

#include "target/system.h"

/* One Requires-Dist line. */
struct requirement {
    const char *project; /* normalised, as all names here */
    struct strings extras;
    const char *specifiers;
    const char *marker; /* or null */
    struct requirement *next;
};

struct wheel {
    const char *file; /* its name, without the directory */
    const char *project;
    bool has_metadata;
    const char *requires_python; /* or null */
    struct strings extras;
    struct requirement *requirements;
};

struct wheel *wheel_named(const char *file);
void wheel_read_metadata(struct wheel *wheel, const char *text);
bool wheel_requires(const struct wheel *wheel, const struct wheel *other);

/* `system` may be null in these. */
/* Whether a plain `pip install` of it on the target brings that library of NVIDIA's. */
bool wheel_brings(const struct wheel *wheel, const char *soname, const struct target *target,
                  const struct system *system);
/* The extra with which it would; or null. */
const char *wheel_extra_with(const struct wheel *wheel, const char *soname, const struct target *target,
                             const struct system *system);
/* Whether it could: a requirement allows that release too, or is named like a library that we do not know. */
bool wheel_may_bring(const struct wheel *wheel, const char *soname, const struct target *target,
                     const struct system *system);
