#include "backend/clang/steps.h"

#include "backend/clang/ir.h"
#include "cmdline/options_file.h"

/* Each side reads the source, which a pipe would give to the first alone. */
int save_source(struct strings arguments)
{
    const char *source = arguments.at[0];
    bool is_standard_input = equal(source, "-");
    FILE *stream = is_standard_input ? stdin : fopen(source, "re");
    UT_string *text = buffer_new();
    buffer_add(text, format("#line 1 \"%s\"\n", is_standard_input ? "<stdin>" : escaped(source, "\\\"")));
    char block[1 << 14];
    size_t length = stream ? fread(block, 1, sizeof block, stream) : 0;
    size_t mark = length >= 3 && memcmp(block, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    buffer_add_bytes(text, block + mark, length - mark);
    while (stream && !feof(stream) && !ferror(stream))
        buffer_add_bytes(text, block, fread(block, 1, sizeof block, stream));
    if (!stream || ferror(stream))
        fail("cannot read the source %s: %s", source, strerror(errno));
    if (!write_file(arguments.at[1], utstring_body(text), utstring_len(text), 0600))
        scratch_fail_to_write(arguments.at[1]);
    return 0;
}

int tune_device_ir(struct strings arguments)
{
    ir_write(arguments.at[0], with_wide_copies(ir_read(arguments.at[0])));
    return 0;
}

/* Names the file that lists the files of the commands. A cache would hash an argument. */
#define STEPS_VARIABLE "NVCC_CROSS_STEPS"

/* It can be preprocessed, but a cache that hands it to a real compiler gets no object. */
static const char placeholder[] = "static_assert(false, \"only nvcc-cross can do this compile\");\n";

struct step *plan_as_one_compile(struct plan *plan, const struct compiler *clang, const struct plan *steps,
                                 const char *output)
{
    struct compiler relay = {.launcher = STRINGS(own_path(), OWN_STEP_OPTION, "compile-for-cache"),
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

/* The step that such a command leads to. */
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
