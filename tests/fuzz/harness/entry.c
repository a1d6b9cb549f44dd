#include "harness.h"

#include "cmdline/options.h"
#include "target/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

void ignore_leaks(void) __asm__("__lsan_disable");
void look_for_leaks(void) __asm__("__lsan_enable");

void require(bool holds, const char *pattern, ...)
{
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, pattern);
    fprintf(stderr, "finding: %s\n", format_list(pattern, arguments));
    va_end(arguments);
    abort();
}

void require_same(struct strings actual, struct strings expected, const char *what)
{
    bool is_same = actual.count == expected.count;
    for (size_t i = 0; is_same && i < actual.count; i++)
        is_same = equal(actual.at[i], expected.at[i]);
    if (!is_same)
        require(false, "%s gives <%s>, not <%s>", what, strings_join(actual, "><"),
                strings_join(expected, "><"));
}

void require_success(void (*action)(void *), void *argument)
{
    const char *failure = attempt(action, argument);
    require(!failure, "refused: %s", failure);
}

static void run_fuzzer(void *input)
{
    fuzz(input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* What these read lasts, so it must not be made in the arena. */
    ignore_leaks();
    option_named("-c");
    catalogue();
    look_for_leaks();
    arena_open();
    fake_files_open();
    const char *bytes = (const char *)data;
    const char *failure = attempt(run_fuzzer, &(struct input){bytes, size, slice(bytes, size)});
    require(!failure || *failure, "a refusal without a message");
    fake_files_close();
    arena_close();
    return 0;
}
