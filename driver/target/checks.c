#include "target/checks.h"

#include "base/suggestions.h"

static const char *const known[CHECK_COUNT] = {
    [CHECK_LAYOUT] = "layout", [CHECK_GPU_CODE] = "gpu-code",   [CHECK_SYMBOL_VERSION] = "symbol-version",
    [CHECK_SYMBOL] = "symbol", [CHECK_LIBRARY] = "library",     [CHECK_PLATFORM] = "platform",
    [CHECK_PYTHON] = "python", [CHECK_WHEEL] = "wheel",         [CHECK_BUILD_TREE] = "build-tree",
    [CHECK_ESCAPE] = "escape", [CHECK_OVERWRITE] = "overwrite",
};

const char *check_name(enum check check)
{
    return known[check];
}

struct strings check_names(void)
{
    return strings_of(known, CHECK_COUNT);
}

void check_names_exist(struct strings names, const char *place)
{
    struct strings all = check_names();
    EACH_STRING (name, names)
        if (!strings_contain(all, name))
            fail("%s: there is no check named '%s'%s\n  note: the names are %s", place, name,
                 suggestion(name, all), strings_join(all, ", "));
}

bool check_is_allowed(struct strings allowed, enum check check)
{
    return strings_contain(allowed, known[check]);
}

const char *override_note(const char *names)
{
    return format("note: --cross-allow=%s turns this error into a warning", names);
}

void refuse(struct strings allowed, enum check check, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    const char *text = format_list(pattern, arguments);
    va_end(arguments);
    if (!check_is_allowed(allowed, check))
        fail("%s\n  %s", text, override_note(known[check]));
    warn("%s", text);
}
