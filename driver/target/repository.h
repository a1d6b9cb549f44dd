/* The apt repositories that a system's packages come from. docs/rules.md has the keys. */
#pragma once

#include "target/system.h"

struct repository {
    const char *name;
    const char *url;   /* null for the default of mmdebstrap */
    const char *label; /* by which this machine's own mirror of it is known; null if the user gave the URL */
    struct strings suites;
    struct strings components;
    struct strings architectures; /* none for all */
    const char *key;              /* a file, or an https URL */
    const char *fingerprint;
    const char *key_package; /* that has the file, if it is not ours */
    const char *licence;
    struct repository *next;
};

/* Fails, with file and line, on a record that is wrong. */
void repository_apply(const struct record *record, struct repository *repository);
/* Those of the system and the target that have packages for `architecture`, with their placeholders filled
 * in.
 */
struct repository *repositories_for(struct rule_set *set, const struct target *target,
                                    const struct system *system, const char *architecture);
/* `text` with {codename}, {l4t}, {soc} and {cuda-dashed} filled in, as far as those are known. */
const char *with_system_facts(const char *text, const struct target *target, const struct system *system);
/* Fails on one that apt would read as more than a name, perhaps with a version. */
void package_names_check(struct strings names, const char *place);
