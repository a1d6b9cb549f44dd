/* The target's Python, which extension modules must be built for. */
#pragma once

#include "resolve/context.h"

/* The known system's version, or else the sysroot's; 0 if neither tells. */
int targets_python(const struct context *context);
/* The sysroot's directory of headers for that version; null if it has none. */
const char *python_headers(const struct context *context, int version);
/* Fails unless the target has that version, or may have. `source` is where it was seen. */
void require_targets_python(const struct context *context, int version, const char *source);
/* How the target's Python ends the name of a module, after the version: aarch64-linux-gnu.so */
const char *python_module_ending(const struct context *context);
