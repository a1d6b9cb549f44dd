#include "attempt.h"

#include "base/base.h"

#include <setjmp.h>

_Noreturn void real_fail(const char *pattern, ...) __asm__("__real_fail");
_Noreturn void wrap_fail(const char *pattern, ...) __asm__("__wrap_fail");

static jmp_buf *innermost;
static const char *failure;

void wrap_fail(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    failure = format_list(pattern, arguments);
    va_end(arguments);
    if (innermost)
        longjmp(*innermost, 1);
    real_fail("%s", failure);
}

const char *attempt(void (*action)(void *), void *argument)
{
    jmp_buf *outer = innermost;
    jmp_buf here;
    innermost = &here;
    if (!setjmp(here)) {
        action(argument);
        failure = NULL;
    }
    innermost = outer;
    return failure;
}
