/* The rules of one kind, targets or systems: the shipped ones with the user's on top, and their
   inheritance. */
#pragma once

#include "target/record.h"

#define NAME_ALPHABET ALPHANUMERIC "-_.+"

struct rule_set {
    const char *folder;    /* of the shipped ones, each of which is read when it is first asked for */
    bool has_saved;        /* a target that --cross-from saved counts as shipped, where none of its name is */
    struct table *own;     /* name -> the user's records of that name, in the order read */
    struct table *shipped; /* name -> its record */
};

/* `key` is the one that holds the name. */
void rule_set_add(struct rule_set *set, struct record *record, const char *key);
struct strings rule_set_names(const struct rule_set *set);
/* The shipped rule of that name, if any, followed by the user's. */
const struct record *rule_set_layers(struct rule_set *set, const char *name);

/* The last entry with that key in any of the layers, or null. */
const struct record_entry *layers_entry(const struct record *layers, const char *key);
/* Adds `name` to the names on the way to it, which must not go round. `place` is who asked for it. */
void chain_add(struct strings *chain, const char *name, const char *place);
