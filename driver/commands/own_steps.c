/* The steps of a plan that no other tool does. They are no part of our interface, and may change. */
#include "backend/clang/steps.h"
#include "backend/nvcc/lowering.h"
#include "cmdline/options_file.h"
#include "commands/commands.h"
#include "toolkit/jobs.h"

/* For the shells' completions. */
static int print_values(struct strings arguments)
{
    struct settings settings = {0};
    EACH_STRING (word, strings_after(arguments, 1))
        settings_apply(&settings, word);
    bool is_fetch = equal(arguments.at[0], "fetch");
    puts(strings_join(is_fetch ? recipes_names(rules_recipes(rules_load(settings.rules))) : check_names(),
                      "\n"));
    return 0;
}

int run_own_step(struct strings arguments)
{
    static const struct own_step steps[] = {
        {"clang", run_clang_step, "STEP [ARGUMENT...]", 1},
        {"embed-runtime", embed_runtime, "OBJECT LIBCUDADEVRT COMPILER [FLAG...]", 3},
        {"join-sides", join_sides, "OUTPUT", 1},
        {"merge-dependencies", merge_dependencies, "OUTPUT TARGET phony|plain FILE...", 4},
        {"migrate", migrate_toolkit_directory, "DIRECTORY", 1},
        {"values", print_values, "fetch|allow [--cross-rules=FILE...]", 1},
        {"stable-tool", stable_tool, "TOOL [ARGUMENT...]", 1},
    };
    return run_step_among(steps, COUNT(steps), "", arguments);
}
