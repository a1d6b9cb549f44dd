#include "context/cpu.h"

const char *board_cpu(const struct target *target, const struct compiler *compiler)
{
    EACH_STRING (flag, target->host_flags)
        if (is_one_of(flag, CPU_FLAGS))
            return NULL;
    EACH_STRING (name, target->mcpu)
        if (compiler->version && !compiler->names_cpu &&
            compiler_takes_flag(compiler, format("-mcpu=%s", name)))
            return name;
    return NULL;
}
