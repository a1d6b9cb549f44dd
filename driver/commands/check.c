/* --cross-check: compiles the sources among its paths, and leaves the rest to check/main.c. */
#include "backend/stages.h"
#include "cmdline/parse.h"
#include "commands/commands.h"
#include "resolve/resolve.h"

static bool is_flag_for_check(const struct item *item, unsigned unused)
{
    (void)unused;
    return !item_is(item, OPT_INPUT, OPT_OUTPUT, OPT_ODIR, OPT_MD, OPT_MMD, OPT_MF, OPT_MP, OPT_MT);
}

/* Returns an object with debug information on both sides. The flags may choose the target, as -ccbin does. */
static const char *compile(struct context context, const struct invocation *whole, const struct item *source,
                           struct settings *settings)
{
    const char *object = scratch_path("checked.o");
    struct invocation *invocation = invocation_select(whole, is_flag_for_check, 0);
    invocation_add_copy(invocation, source);
    invocation_set(invocation, OPT_DEBUG, NULL);
    invocation_set(invocation, OPT_DEVICE_DEBUG, NULL);
    invocation_set(invocation, OPT_OUTPUT, object);
    if (!invocation_has(invocation, OPT_COMPILE, OPT_DC, OPT_DW))
        intent_stop_at(invocation, OPT_COMPILE);
    if (invocation->phase != PHASE_COMPILE || invocation_has(invocation, OPT_DRYRUN, NVCC_QUERIES))
        fail("--cross-check compiles %s to an object"
             "\n  fix: leave out the options that stop before that",
             source->value);
    int status = run_stages(&context, stages_for(&context, invocation), NO_STRINGS);
    if (status != 0)
        exit(status);
    settings->target = context.settings.target ? context.settings.target : context.target->name;
    return object;
}

int run_check(const struct command_line *line)
{
    struct settings settings = line->settings;
    bool has_source = false;
    EACH_STRING (word, line->words)
        has_source |= ends_with(word, ".cu") || equal(word, "cu") || ends_with(word, "=cu");
    const struct context *context = has_source ? context_open(line) : NULL;
    const struct invocation *invocation =
        context ? context_parse(context, line->words) : parse_words(line->words, NULL);

    struct strings paths = {0};
    EACH_ITEM (item, invocation)
        if (context && item_is_input(item, ROLE_CUDA))
            APPEND(&paths, "--as", item->value, compile(*context, invocation, item, &settings));
        else if (item->id == OPT_INPUT)
            strings_add(&paths, item->value);
        else if (!context && !line->variables_read.count)
            fail("--cross-check takes nvcc's options only with a CUDA source"
                 "\n  fix: name just the files to check");
    if (!paths.count)
        fail("--cross-check needs a file, directory, package or CUDA source after it");
    struct strings argv = STRINGS(helper_path("inspect"), "check", settings.prefix ? settings.prefix : "",
                                  settings.json ? "--cross-json" : NULL);
    struct command command = {.argv = strings_concat(strings_concat(argv, settings_words(&settings)), paths)};
    if (!scratch_is_used())
        command_exec(&command);
    return command_run(&command);
}
