/* This machine's apt, turned to another system's repositories. It resolves, downloads and verifies. */
#pragma once

#include "probe/dpkg.h"
#include "target/repository.h"
#include "target/rules.h"

struct apt {
    const char *architecture;
    const struct repository *repositories; /* each with its URL, and with its key as a file */
    const char *folder;                    /* of this run, with its settings and its downloads */
    const char *status;                    /* the database of what is installed */
};

struct deb {
    const char *name;
    const char *version;
    const char *architecture;
    const char *sha256;
    const char *path; /* that it has once it is downloaded */
    uint64_t size;
    const struct repository *repository; /* null if that cannot be told */
    struct deb *prev, *next;
};

/* Reads the repositories' indexes. It returns null, and says why in `problem`, if they cannot be read. The
   store must be locked. */
struct apt *apt_open(struct rules *rules, const struct target *target, const struct system *system,
                     const char *architecture, const char *status, const char **problem);
/* The command for apt-get or apt-cache. */
struct strings apt_command(const struct apt *apt, const char *program, struct strings arguments);
/* All versions that there are of those packages. */
struct package *apt_versions(const struct apt *apt, struct strings names);

/* Each takes NAME or NAME=VERSION, and sets `problem` if apt cannot get them. */
/* What installing them takes. */
struct deb *apt_plan_install(const struct apt *apt, struct strings specs, const char **problem);
struct deb *apt_plan_download(const struct apt *apt, struct strings specs, const char **problem);
/* Those packages, and all that they depend on through packages for which `follows` holds. */
struct strings apt_dependencies(const struct apt *apt, struct strings names,
                                bool (*follows)(const char *name));
/* Prints their size and their licences. */
void debs_announce(const char *title, const struct deb *debs);
/* Fails if it cannot, and nothing has changed. */
void apt_download(const struct apt *apt, const struct deb *debs);
/* Runs an apt-get, with its progress after `title`. */
struct captured apt_run_showing(const char *title, struct strings command);
void deb_extract(const struct deb *deb, const char *folder);

/* A line of a lock file: NAME VERSION ARCHITECTURE SHA256. */
const char *deb_pin(const struct deb *deb);
/* NAME=VERSION for each. It fails if the repositories no longer have one. */
struct strings pinned_specs(const struct apt *apt, struct strings pins);
/* Fails if one has a pin, and another hash than that. */
void debs_check_pins(const struct deb *debs, struct strings pins);

/* Gives the system at `root` these repositories and their indexes, but for those whose URL has a secret. */
void apt_hand_over(const struct apt *apt, const char *root);
/* This machine's proxies, as apt's settings. */
const char *apt_network_settings(void);
/* The packages that have a file which matches the extended regular expression, as far as the indexes of the
   last fetch for that system tell. */
struct strings packages_with_file(const struct system *system, const char *architecture, const char *pattern);
