#include "cmdline/help.h"

#include <ctype.h>

/* A heading reads "--long-name <value>      (-short-name)". The short name may wrap onto the next line. */
static void add_option(struct table **options, const char *heading)
{
    const char *end = strchrnul(heading, '\n');
    const char *following = end + strspn(end, BLANKS);
    if (starts_with(following, "(-"))
        end = strchrnul(following, '\n');
    struct nvcc_option *option = BOXED(struct nvcc_option, .id = OPT_NEWER);
    option->host.treatment = TREAT_NEEDS_NVCC;
    option->clang.treatment = TREAT_REFUSED;
    option->long_name = slice(heading, strcspn(heading, BLANKS "("));

    const char *value = heading + strlen(option->long_name);
    value += strspn(value, BLANKS);
    option->syntax = value < end && !strchr("(-", *value) ? SYNTAX_TOOL_WORDS : SYNTAX_FLAG;
    const char *bracket = value < end ? memmem(value, (size_t)(end - value), "(-", 2) : NULL;
    option->short_name = bracket ? slice(bracket + 1, strcspn(bracket + 1, ")")) : option->long_name;
    table_add(options, option->long_name, option);
    table_add(options, option->short_name, option);
}

struct table *help_parse(const char *text)
{
    struct table *options = NULL;
    const char *name = starts_with(text, "--") ? text + 2 : after_marker(text, "\n--");
    for (; name; name = after_marker(name, "\n--"))
        if (isalnum((unsigned char)*name))
            add_option(&options, name - 2);
    return options;
}
