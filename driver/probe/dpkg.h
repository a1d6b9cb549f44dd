/* Debian packages, as dpkg's database and apt describe them. */
#pragma once

#include "base/base.h"

struct package {
    const char *name;
    const char *version;
    const char *source_version; /* without the +b1 of a rebuild */
    const char *architecture;
    const char *stanza; /* all that was said of it */
    struct package *prev, *next;
};

/* Those of a file such as dpkg's status, or of `apt-cache show`, but for the ones that are not installed. */
struct package *packages_in(const char *text);
/* Null if the root has no database. */
struct package *installed_packages(const char *root);
const char *dpkg_status_file(const char *root);
/* The first of that name, which may be a pattern; or null. */
const struct package *package_named(const struct package *packages, const char *pattern);
/* 12.2.0 for 4:12.2.0-14cross1. */
const char *upstream_version(const char *version);
/* Adds each of its files, without the first slash, with the MD5 that it was installed with. */
void package_checksums(const char *root, const struct package *package, struct table **sums);
