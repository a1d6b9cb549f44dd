/* Systems: the software on a board or server, which decides whether a file loads there. docs/rules.md has the
   keys. */
#pragma once

#include "target/rule_set.h"
#include "target/target.h"

struct system {
    const char *name;        /* jp6.2, debian12 */
    const char *description; /* "JetPack 6.2" */
    struct strings
        symbol_versions; /* the newest of each family: GLIBC_2.35, GLIBCXX_3.4.30, CXXABI_…, GCC_… */
    int cuda;            /* the release of its CUDA libraries; 0 where the user installs those */
    int driver;          /* the newest release that its driver was made for; 0 if unknown */
    int cudnn;           /* these three are versions, or 0 if unknown */
    int tensorrt;
    int python;
    const char *python_release; /* with its third number; or null */
    struct strings without;     /* the catalogue's libraries that it does not have */
    int glibc;                  /* its release, where that is older than its newest symbols; else 0 */
    int arm64_page_size;        /* if its kernels have only one; else 0 */
    int gcc;                    /* the newest whose C++ library it has; 0 if unknown */
    const char *extends;
    struct strings boards;       /* the targets that it is made for; none for a distribution */
    struct strings l4t;          /* its releases, as /etc/nv_tegra_release gives them: 36.4 */
    struct strings os_release;   /* ID and VERSION_ID of its /etc/os-release: ubuntu22.04 */
    const char *codename;        /* as lsb_release gives it: jammy */
    struct strings repositories; /* these four make a sysroot of it */
    struct strings packages;
    struct strings marker_files;
    struct strings split_folders; /* that are no links into /usr */
    struct system *next;
};

extern const struct field system_fields[];

/* Fails, with file and line, on a record that is wrong. */
void system_apply(const struct record *record, struct system *system);
/* Fills in what follows from the keys that are set. */
void system_complete(struct system *system);
/* Without the keys that only a fetch reads. */
struct system system_for_builds(const struct system *system);
/* Whether it is made for that board, or for one that the board extends. */
bool system_is_for(const struct system *system, const struct target *target);
/* 0 if unknown. */
int system_glibc(const struct system *system);
/* The same as ldd and pip see it, which may be older than its newest symbols. */
int system_glibc_release(const struct system *system);
/* The value of a key such as cudnn; 0 if it has none, or there is no such key. */
int system_version_of(const struct system *system, const char *key);
/* Such as "glibc 2.35, CUDA 12.6". */
const char *system_facts(const struct system *system);

/* The GLIBC_ of GLIBC_2.35; null for a name without a number, such as GLIBC_PRIVATE. */
const char *symbol_version_family(const char *version);
/* One version for each family: the last that is given. */
struct strings symbol_versions_merged(struct strings older, struct strings newer);

/* Finding systems among the rules. */

/* Also takes jp6 for the newest 6.x, and r36.4. Fails for an unknown name, with the nearest one.
   `place` is the rule that asked for it, or null. */
struct system *system_named(struct rule_set *set, const char *name, const char *place);
/* The same, and fails if it does not go with that target. */
struct system *system_for(struct rule_set *set, const struct target *target, const char *name,
                          const char *place);
/* The newest that lists `value` under `key`; null if there is none. */
struct system *system_listing(struct rule_set *set, const char *key, const char *value);

/* Oldest first: those that are made for that board, or all for a null one. */
struct system *systems_of(struct rule_set *set, const struct target *board);
/* Such as "jp5.1, jp6.0". */
const char *systems_names(const struct system *systems);
