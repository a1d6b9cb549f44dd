#include "check/check.h"

#include "cmdline/options.h"

/* Each name, with '=' after one that takes a value. */
static const char *listed(const char *text)
{
    struct strings names = {0};
    EACH_ENTRY (entry, help_parse(text)) {
        const struct nvcc_option *option = entry->value;
        CHECK(option->id == OPT_NEWER);
        strings_add(&names, format("%s%s", entry->key, option->syntax == SYNTAX_FLAG ? "" : "="));
    }
    return strings_join(names, " ");
}

static const struct row rows[] = {
    {"", ""},
    {"--cuda      (-cuda)  \n        Compile all .cu input files.\n", "--cuda -cuda"},
    {"--output-file <file>      (-o)\n", "--output-file= -o="},
    {"--library <library>,...   (-l)\r\n--debug  (-g)", "--library= -l= --debug -g"},
    {"--std {c++03|c++11}       (-std)\n", "--std= -std="},
    {"--a-name-that-fills-the-line <value>\n        (-wrapped)\n", "--a-name-that-fills-the-line= -wrapped="},
    {"--no-align-double\n        Specifies that '-malign-double' is not passed.\n", "--no-align-double"},
    {"Options\n-------\n        --indented is prose\n", ""},
};

void run_checks(void)
{
    CHECK_ROWS(listed, rows);
}
