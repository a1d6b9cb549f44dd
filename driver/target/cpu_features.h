/* The optional features of aarch64 CPUs in which boards differ. */
#pragma once

#include "base/base.h"

enum cpu_feature_id {
    FEATURE_LSE,
    FEATURE_RCPC,
    FEATURE_FP16,
    FEATURE_DOTPROD,
    FEATURE_SVE,
    FEATURE_BF16,
    FEATURE_I8MM,
    FEATURE_COUNT
};

struct cpu_feature {
    const char *name; /* as in -march */
    const char *title;
    const char *macro; /* that compilers define when they may use it */
};

extern const struct cpu_feature cpu_features[FEATURE_COUNT];

/* Fails on a name that is no feature's. `place` is where the names were given. */
void cpu_features_exist(struct strings names, const char *place);
/* The titles of those among `bits` that `names` has, as one text; "" for none. */
const char *cpu_features_text(unsigned bits, struct strings names);
