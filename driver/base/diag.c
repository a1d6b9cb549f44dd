#include "base/diag.h"

#include <stdio.h>
#include <stdlib.h>

bool (*is_warning_new)(const char *text);

void fail(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "nvcc-cross: error: %s\n", format_list(pattern, arguments));
    va_end(arguments);
    exit(1);
}

void warn(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = format_list(pattern, arguments);
    va_end(arguments);
    if (!is_warning_new || is_warning_new(text))
        fprintf(stderr, "nvcc-cross: warning: %s\n", text);
}
