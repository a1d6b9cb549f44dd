/* Messages to the user, on stderr. The passwords and tokens of URLs in them are masked. */
#pragma once

#include "base/text.h"

/* Prints an error and exits 1. */
_Noreturn void fail(const char *pattern, ...) PRINTF_LIKE(1, 2);
void warn(const char *pattern, ...) PRINTF_LIKE(1, 2);
/* If set, it is asked before each warning is printed. */
extern bool (*is_warning_new)(const char *text);
extern bool are_warnings_off;
