#include "check/check.h"

#include "base/urls.h"

static const struct row masked_rows[] = {
    {"no URL: a@b?c=d", "no URL: a@b?c=d"},
    {"see https://h/a/b.whl#sha256=1, or file:///x/.", "see https://h/a/b.whl#sha256=1, or file:///x/."},
    {"'x @ https://me:pw@h:1/x.whl' is", "'x @ https://****@h:1/x.whl' is"},
    {"x@git+https://token@h", "x@git+https://****@h"},
    {"http://me:p/w?x#y@z@h/a", "http://****@h/a"},
    {"[http://h/t/tk-1/channel::toy]", "[http://h/t/****/channel::toy]"},
    {"http://me:a::b@h", "http://****@h"},
    {"http://h/0123456789abcdef/a", "http://h/****/a"},
    {"http://h/a?user=me@h&bare http://h?key=1", "http://h/a?user=****&**** http://h?key=****"},
    {"://", "://"},
};

static bool is_same_source(const char *a, const char *b)
{
    return equal(urls_hashed(a), urls_hashed(b));
}

void run_checks(void)
{
    CHECK_ROWS(urls_masked, masked_rows);

    /* Records hold this text, so it must not change. */
    const char *hashed = urls_hashed("a @ https://me:pw@h/x/a-1.whl?token=1; https://h/channel::b >=1; c");
    check_text("hashed", hashed, "a @ url-c881348d/a-1.whl; url-7488edce::b >=1; c");
    check_text("twice", urls_hashed(hashed), hashed);
    CHECK(is_same_source("http://a:b@h/a.whl", "http://h/a.whl"));
    CHECK(is_same_source("http://h/t/1/channel::a", "http://h/t/2/channel::a"));
    CHECK(is_same_source("http://h/a.whl?ref=1&X-Amz-Signature=1", "http://h/a.whl?ref=1&private_token=2"));
    CHECK(!is_same_source("http://h/a.whl?ref=1", "http://h/a.whl?ref=2"));
    CHECK(!is_same_source("http://h/cu126/a.whl", "http://h/cu128/a.whl"));
    CHECK(!is_same_source("http://h/a.whl#sha256=1", "http://h/a.whl#sha256=2"));
}
