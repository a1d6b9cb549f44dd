#include "backend/clang/cached.h"

#include "base/paths.h"
#include "cmdline/options_file.h"
#include "generate/relay.h"

/* Names the file that lists the files of the commands. A cache would hash an argument. */
#define STEPS_VARIABLE "NVCC_CROSS_STEPS"

/* It can be preprocessed, but a cache that hands it to a real compiler gets no object. */
static const char placeholder[] = "static_assert(false, \"only nvcc-cross can do this compile\");\n";

struct step *plan_as_one_compile(struct plan *plan, const struct compiler *clang, const struct plan *steps,
                                 const char *output)
{
    struct compiler relay = {.launcher = STRINGS(own_path(), OWN_STEP_OPTION, "clang", "for-cache"),
                             .path = clang->path,
                             .is_clang = true};
    struct tree tree = relay_tree(&relay);
    tree_add_text(&tree, "placeholder.cpp", placeholder);
    const char *directory = tree_cached(tree, "relays");
    struct strings files = {0};
    EACH (const struct step, step, steps->steps)
        strings_add(&files, options_file_write(step->command.argv));
    struct step *step = plan_add(plan, STRINGS(format("%s/%s", directory, relay_name(&relay)), "-c",
                                               format("%s/placeholder.cpp", directory), "-o", output));
    strings_add(&step->command.environment, format(STEPS_VARIABLE "=%s", options_file_write(files)));
    return step;
}

static struct strings words_in(const char *path)
{
    return options_file_read(path, FROM_OPTIONS_FILE, 0, NEW(struct file_budget));
}

int compile_for_cache(struct strings argv)
{
    /* clang itself answers the cache's questions. */
    if (!strings_contain(argv, "-c") || strings_contain(argv, "-E") || !environment(STEPS_VARIABLE))
        command_exec(&(struct command){.argv = argv});
    EACH_STRING (file, words_in(environment(STEPS_VARIABLE))) {
        int status = command_run(&(struct command){.argv = words_in(file)});
        if (status != 0)
            return status;
    }
    return 0;
}
