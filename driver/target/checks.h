/* The refusals that --cross-allow, or `allow` in a rule, turns into warnings. */
#pragma once

#include "base/base.h"

enum check {
    CHECK_LAYOUT,
    CHECK_GPU_CODE,
    CHECK_SYMBOL_VERSION,
    CHECK_SYMBOL,
    CHECK_LIBRARY,
    CHECK_PLATFORM,
    CHECK_PYTHON,
    CHECK_WHEEL,
    CHECK_BUILD_TREE,
    CHECK_ESCAPE,
    CHECK_OVERWRITE,
    CHECK_COUNT,
};

const char *check_name(enum check check);
struct strings check_names(void);
/* Fails on a name that is no check's. `place` is where the names were given. */
void check_names_exist(struct strings names, const char *place);
bool check_is_allowed(struct strings allowed, enum check check);
/* The last line of a refusal, which says how to override it. */
const char *override_note(const char *names);
/* Fails, unless the check is among `allowed`; then it warns. */
void refuse(struct strings allowed, enum check check, const char *pattern, ...) PRINTF_LIKE(3, 4);
