/* What Python reads from names: pip from a wheel's, and import from a module's. */
#pragma once

#include "verify/verdict.h"

judge judge_wheel_tags, judge_module_name;

/* Notes what a wheel's METADATA says of the Python and the other wheels that it needs. */
void metadata_read(const char *text, struct provenance *provenance);
