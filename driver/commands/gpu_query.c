/* nvidia-smi under --cross-exec. Build scripts ask it which GPU to compile for, and that is the target's. */
#include "base/diag.h"
#include "commands/commands.h"

#include <stdio.h>

static const char *answer_for(const struct target *target, const char *field)
{
    if (equal(field, "compute_cap"))
        return format("%d.%d", target->gpu.number / 10, target->gpu.number % 10);
    if (is_one_of(field, "name gpu_name"))
        return target->name;
    return equal(field, "index") ? "0" : equal(field, "count") ? "1" : "[N/A]";
}

int answer_gpu_query(const struct target *target, struct strings arguments)
{
    if (!target->gpu.number)
        fail("the build asks nvidia-smi for its GPU, and the target %s has none; choose a board with "
             "--cross-target, or tell the build its GPU architecture",
             target->name);
    struct strings fields = strings_split(option_value(arguments, NULL, "--query-gpu"), ", ");
    if (!fields.count) {
        if (arguments.count && !is_one_of(arguments.at[0], "-L --list-gpus"))
            fail("under --cross-exec, nvidia-smi describes the GPU of %s, and knows only -L and --query-gpu; "
                 "run this machine's by its full path",
                 target->name);
        printf("GPU 0: %s\n", target->name);
        return 0;
    }
    if (!strings_contain(strings_split(option_value(arguments, NULL, "--format"), ", "), "noheader"))
        puts(strings_join(fields, ", "));
    struct strings answers = {0};
    EACH_STRING (field, fields)
        strings_add(&answers, answer_for(target, field));
    puts(strings_join(answers, ", "));
    return 0;
}
