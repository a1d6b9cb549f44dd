#include "harness.h"

#include "cmdline/options.h"
#include "target/catalogue.h"
#include "verify/supply.h"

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

static struct input expanded(const char *bytes, size_t size)
{
    enum { COPIES = 8000, LONGEST_PART = 100 };
    const char *text = slice(bytes, size);
    const char *part = after_marker(text, REPEAT_START);
    const char *end = part ? strstr(part, REPEAT_END) : NULL;
    if (!end || end - part > LONGEST_PART)
        return (struct input){bytes, size, text};
    UT_string *whole = buffer_new();
    buffer_add_bytes(whole, text, (size_t)(part - text) - strlen(REPEAT_START));
    for (int copy = 0; copy < COPIES; copy++)
        for (const char *c = part; c < end; c++)
            if (*c == '#' || *c == '^')
                buffer_add(whole, format("%d", copy + (*c == '^')));
            else
                buffer_add_char(whole, *c);
    end += strlen(REPEAT_END);
    buffer_add_bytes(whole, end, size - (size_t)(end - text));
    return (struct input){utstring_body(whole), utstring_len(whole), utstring_body(whole)};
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
    base_symbol("");
    last_runtime_without("", "");
    look_for_leaks();
    arena_open();
    fake_files_open();
    are_warnings_off = true;
    struct input input = expanded((const char *)data, size);
    const char *failure = attempt(run_fuzzer, &input);
    require(!failure || *failure, "a refusal without a message");
    fake_files_close();
    arena_close();
    return 0;
}
