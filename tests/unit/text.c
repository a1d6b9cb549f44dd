#include "check/check.h"

#include "base/suggestions.h"
#include "base/version.h"

static void check_lists(void)
{
    CHECK(is_one_of("-a", "-a -bc"));
    CHECK(is_one_of("-bc", "-a -bc"));
    CHECK(!is_one_of("-b", "-a -bc"));
    CHECK(!is_one_of("-bcd", "-a -bc"));
    CHECK(!is_one_of("-a -bc", "-a -bc"));
    CHECK(!is_one_of("bc", "-a -bc"));
    CHECK(is_one_of("-W", "-W* -a"));
    CHECK(is_one_of("-Wall", "-a -W*"));
    CHECK(!is_one_of("-", "-W*"));
    CHECK(!is_one_of("", "-a -W*"));
    CHECK(!is_one_of("", ""));
    CHECK(!is_one_of(NULL, "*"));
}

static const char *version(const char *text)
{
    return version_text(version_parse(text));
}

static const struct row version_rows[] = {
    {"12", "12.0"}, {"11.8.89", "11.8"}, {"2.36-9", "2.36"}, {"13.", "13.0"},
    {"", "0.0"},    {".5", "0.0"},       {"v12", "0.0"},     {"99999999999999999999", "0.0"},
};

static const char *nearest(const char *word)
{
    return nearest_name(word, STRINGS("jetson-nano", "jetson-orin", "native"));
}

static const struct row spelling_rows[] = {
    {"jetson-oirn", "jetson-orin"},
    {"ORIN", "jetson-orin"},
    {"natve", "native"},
    {"or", NULL},
    {"sparc", NULL},
};

void run_checks(void)
{
    check_lists();
    CHECK_ROWS(version, version_rows);
    CHECK(version_parse(NULL) == 0);
    CHECK(version_parse("2.9") < version_parse("2.10"));
    CHECK_ROWS(nearest, spelling_rows);
    CHECK(edit_distance("fmad", "fmda") == 1);
    CHECK(edit_distance("kitten", "sitting") == 3);
}
