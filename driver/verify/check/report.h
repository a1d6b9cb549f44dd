/* The table that --cross-check prints. */
#pragma once

#include "verify/check/entries.h"

/* Judges and prints the entries. Fails if one cannot work, or if they share no system. */
void report_entries(const struct context *context, const struct entry *entries);
