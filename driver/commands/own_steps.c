/* The steps of a plan that no other tool does. They are no part of our interface, and may change. */
#include "backend/clang/steps.h"
#include "backend/nvcc/lowering.h"
#include "cmdline/options_file.h"
#include "commands/commands.h"
#include "run/run.h"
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

static int answer_for_gpu(struct strings arguments)
{
    struct target target = {.name = arguments.at[0], .gpu.number = leading_number(arguments.at[1])};
    return answer_gpu_query(&target, strings_after(arguments, 2));
}

int run_own_step(struct strings arguments)
{
    static const struct {
        const char *name;
        own_step *run;
        const char *usage;
        size_t least; /* of arguments */
    } steps[] = {
        {"compile-for-cache", compile_for_cache, "CLANG [ARGUMENT...]", 1},
        {"edit-device", edit_device_ir, "IR [SETTING...]", 1},
        {"edit-host", edit_host_ir, "IR DEVICE-IR [SETTING...]", 2},
        {"embed-runtime", embed_runtime, "OBJECT LIBCUDADEVRT COMPILER [FLAG...]", 3},
        {"in-sysroot", run_in_sysroot, "OPTION... -- PROGRAM [ARGUMENT...]", 2},
        {"join-sides", join_sides, "OUTPUT", 1},
        {"merge-dependencies", merge_dependencies, "OUTPUT TARGET phony|plain FILE...", 4},
        {"migrate", migrate_toolkit_directory, "DIRECTORY", 1},
        {"nvidia-smi", answer_for_gpu, "TARGET GPU [ARGUMENT...]", 2},
        {"on-board", run_on_board_from_inside, "HOST SSH RSYNC FOLDER OPTION... -- PROGRAM [ARGUMENT...]", 6},
        {"save-source", save_source, "SOURCE COPY", 2},
        {"stable-tool", stable_tool, "TOOL [ARGUMENT...]", 1},
        {"sudo", run_as_root, "[OPTION...] COMMAND [ARGUMENT...]", 1},
        {"tune-device", tune_device_ir, "IR", 1},
        {"values", print_values, "fetch|allow [--cross-rules=FILE...]", 1},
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
