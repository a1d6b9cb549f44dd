#include "context/cpu.h"

const char *flag_for_board_cpu(const struct context *context, const char *flag)
{
    if (!context->is_cross || !context->compiler->version ||
        !is_one_of(flag, "-mcpu=native -mcpu=native+* -march=native -march=native+* -mtune=native"))
        return NULL;
    EACH_STRING (name, context->target->mcpu) {
        if (!compiler_takes_flag(context->compiler, format("-mcpu=%s", name)))
            continue;
        if (starts_with(flag, "-mtune"))
            return format("-mtune=%.*s", (int)strcspn(name, "+"), name);
        /* On the board, gcc also makes -mcpu of -march=native. */
        return format("-mcpu=%s%s", name, after_marker(flag, "native"));
    }
    return NULL;
}
