#include "toolkit/build_environment.h"

#define NAMES_VARIABLE "NVCC_CROSS_VARIABLES"
#define SAVED_PREFIX "NVCC_CROSS_WAS_"

static void assign(const char *name, const char *value)
{
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
}

void build_enter(struct strings variables)
{
    struct strings names = {0};
    EACH_STRING (variable, variables) {
        const char *name = slice(variable, strcspn(variable, "="));
        assign(format(SAVED_PREFIX "%s", name), getenv(name));
        assign(name, after_marker(variable, "="));
        strings_add(&names, name);
    }
    assign(NAMES_VARIABLE, strings_join(names, " "));
}

/* The build may have added to it, as a virtual environment does to PATH, so only our entry is taken out. */
static const char *without_python_support(const char *search_path)
{
    struct strings kept = {0};
    EACH_STRING (entry, strings_split(search_path, ":"))
        strings_add(&kept, equal(entry, shipped_path(PYTHON_SUPPORT)) ? NULL : entry);
    return kept.count ? strings_join(kept, ":") : NULL;
}

void build_leave(void)
{
    build_note_use();
    leave_exec_folder();
    EACH_STRING (name, strings_split(getenv(NAMES_VARIABLE), " ")) {
        const char *saved = format(SAVED_PREFIX "%s", name);
        if (equal(name, "PYTHONPATH"))
            assign(name, without_python_support(getenv(name)));
        else if (!equal(name, "PATH"))
            assign(name, getenv(saved));
        unsetenv(saved);
    }
    unsetenv(NAMES_VARIABLE);
}

void build_note_use(void)
{
    const char *file = environment(UNUSED_VARIABLE);
    if (file && equal(base_name(file), UNUSED_FILE))
        unlink(file);
}
