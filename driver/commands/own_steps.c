/* The steps of a plan that no other tool does. They are no part of our interface, and may change. */
#include "backend/clang/steps.h"
#include "backend/nvcc/reproducible.h"
#include "base/diag.h"
#include "cmdline/options_file.h"
#include "commands/commands.h"

int run_own_step(struct strings arguments)
{
    static const struct {
        const char *name;
        int (*run)(struct strings arguments);
        const char *usage;
        size_t least;
    } steps[] = {
        {"clang", run_clang_step, "STEP [ARGUMENT...]", 1},
        {"embed-runtime", embed_runtime, "OBJECT LIBCUDADEVRT COMPILER [FLAG...]", 3},
        {"join-sides", join_sides, "OUTPUT", 1},
        {"merge-dependencies", merge_dependencies, "OUTPUT TARGET phony|plain FILE...", 4},
        {"stable-tool", stable_tool, "TOOL [ARGUMENT...]", 1},
    };
    for (size_t i = 0; i < COUNT(steps) && arguments.count; i++) {
        if (!equal(arguments.at[0], steps[i].name))
            continue;
        if (arguments.count <= steps[i].least)
            fail(OWN_STEP_OPTION " %s takes %s", steps[i].name, steps[i].usage);
        return steps[i].run(strings_after(arguments, 1));
    }
    fail(OWN_STEP_OPTION " runs only the steps that --cross-explain prints");
}
