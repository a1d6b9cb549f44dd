/* The shipped rules with the user's on top, and inheritance between them. */
#pragma once

#include "target/emulation.h"
#include "target/recipe.h"

struct rules {
    struct rule_set targets;
    struct rule_set systems;
    struct rule_set repositories;
    struct twin_rule *own_twins;
    struct recipe *own_recipes;
    const struct recipe *recipes; /* with the shipped ones, once they are asked for */
};

struct rules *rules_shipped(void);
/* Reads the user's configuration directory, then `files`. Shipped rules are read when they are asked for. */
struct rules *rules_load(struct strings files);
/* Adds the records of one file, and checks each. */
void rules_add(struct rules *rules, struct record *records, const char *path);

bool rules_know(struct rules *rules, const char *name);
/* Fails for an unknown name, with the nearest one. */
const struct target *rules_target(struct rules *rules, const char *name);
/* The first target with that platform and no GPU of its own; null if there is none. */
const struct target *rules_target_for(struct rules *rules, struct platform platform);
struct strings rules_names(const struct rules *rules);
const struct recipe *rules_recipes(struct rules *rules);
