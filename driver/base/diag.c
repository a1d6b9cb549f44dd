
#include "base/base.h"
#include "base/urls.h"

bool (*is_warning_new)(const char *text);
bool are_warnings_off;

void fail(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "nvcc-cross: error: %s\n", urls_masked(format_list(pattern, arguments)));
    va_end(arguments);
    exit(1);
}

void warn(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = urls_masked(format_list(pattern, arguments));
    va_end(arguments);
    if (!are_warnings_off && (!is_warning_new || is_warning_new(text)))
        fprintf(stderr, "nvcc-cross: warning: %s\n", text);
}
