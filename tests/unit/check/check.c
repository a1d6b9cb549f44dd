#include "check.h"
#include "attempt.h"

#include "base/base.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int checks;
static int failures;

void check_text(const char *what, const char *actual, const char *expected)
{
    checks++;
    if (equal(actual, expected) || (!actual && !expected))
        return;
    if (actual && expected && ends_with(expected, "...") &&
        strncmp(actual, expected, strlen(expected) - strlen("...")) == 0)
        return;
    failures++;
    printf("%s\n    gives %s\n      not %s\n", what, actual ? actual : "null", expected ? expected : "null");
}

struct call {
    const char *(*function)(const char *);
    const char *input;
    const char *result;
};

static void make_call(void *argument)
{
    struct call *call = argument;
    call->result = call->function(call->input);
}

void check_rows(const char *name, const char *(*function)(const char *), const struct row *rows, size_t count)
{
    for (const struct row *row = rows; row < rows + count; row++) {
        struct call call = {function, row->input, NULL};
        const char *failure = attempt(make_call, &call);
        check_text(format("%s(%.200s)", name, row->input),
                   failure ? format("error: %s", failure) : call.result, row->expected);
    }
}

const char *bracketed(struct strings words)
{
    return words.count ? format("<%s>", strings_join(words, "><")) : "";
}

void create_file(const char *path, const char *text)
{
    CHECK(write_file(path, text, strlen(text), 0600));
}

int main(void)
{
    if (chdir(scratch_directory()) != 0)
        fail("cannot enter %s", scratch_directory());
    run_checks();
    printf("%d of %d checks failed\n", failures, checks);
    return failures || !checks;
}
