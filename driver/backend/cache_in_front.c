#include "backend/cache_in_front.h"

#include "backend/launcher.h"
#include "backend/results.h"
#include "base/relatives.h"
#include "cmdline/parse.h"
#include "probe/sources.h"
#include "resolve/resolve.h"

/* A cache that cannot read a header keeps no list of headers to go by, so it asks us every time. */
#define UNREADABLE_HEADER "# 1 \"/nonexistent/nvcc-cross.h\"\n"

static struct strings without_last(struct strings words, size_t count)
{
    words.count -= count;
    return words;
}

/* The word that has `count` others after it; "" if that is the program's name. */
static const char *from_end(struct strings argv, size_t count)
{
    return argv.count > count + 1 ? argv.at[argv.count - count - 1] : "";
}

struct preprocessed {
    UT_string *sides;
    const char *key;
};

/* Ends the run if the source has errors. */
static struct preprocessed preprocess(struct context *context, const struct invocation *invocation)
{
    const char *directory = directory_of(scratch_path("sides"));
    struct invocation *preprocessing = preprocessing_of(invocation, directory);
    int status = run_stages(context, stages_for(context, preprocessing), NO_STRINGS);
    if (status != 0)
        exit(status);
    return (struct preprocessed){preprocessed_sides(directory), cache_key(context, preprocessing)};
}

/* In place of -E, whose output the cache hashes: every side of the source, and all else that counts. */
static int print_for_hashing(struct context *context, const struct invocation *invocation)
{
    struct preprocessed source = preprocess(context, invocation);
    UT_string *text = source.sides;
    buffer_add(text, format(UNREADABLE_HEADER "/* %s */\n", source.key));
    const char *output = invocation_value(invocation, OPT_OUTPUT);
    FILE *file = output ? fopen(output, "w") : stdout;
    if (!file || fwrite(utstring_body(text), utstring_len(text), 1, file) != 1 || fflush(file) != 0)
        fail("cannot write the preprocessed source for the compiler cache: %s", strerror(errno));
    return 0;
}

static bool is_in_depend_mode(const struct caller *ccache)
{
    bool is_on = starts_with(
        command_capture(STRINGS(ccache->program, "--get-config", "depend_mode"), "", PROBE_SECONDS).text,
        "true");
    EACH_STRING (word, ccache->argv)
        is_on = starts_with(word, "depend_mode=") ? ends_with(word, "=true") : is_on;
    return is_on;
}

/* Where ccache skips -E, it would store this result and later return it without asking us. */
static void refuse_unasked(const struct caller *ccache, const struct context *context,
                           const struct invocation *invocation)
{
    EACH_ITEM (item, invocation)
        if (item->id == OPT_INPUT && skips_preprocessor(item) && !context->is_told_apart_by_caches)
            fail("ccache in front of nvcc-cross would not notice another compiler or rule for %s"
                 "\n  fix: use --cross-launcher=ccache in its place, or a toolkit directory's bin/nvcc",
                 item->value);
    if ((invocation_has(invocation, OPT_MD, OPT_MMD) || invocation_find_flag(invocation, "-Wp,-M*")) &&
        is_in_depend_mode(ccache))
        fail("in depend mode, ccache in front of nvcc-cross would return stale objects"
             "\n  fix: set CCACHE_NODEPEND=1, or use --cross-launcher=ccache in its place");
}

static void answer_ccache(const struct caller *ccache, const struct command_line *line)
{
    struct context *context = context_open(line);
    struct invocation *invocation = context_parse(context, line->words);
    if (!invocation_has(invocation, OPT_PREPROCESS)) {
        refuse_unasked(ccache, context, invocation);
        return;
    }
    /* When -E fails, ccache quietly runs the command as it was given, and stores nothing. */
    if (cache_obstacle(invocation) || invocation_has(invocation, OPT_MD, OPT_MMD))
        exit(1);
    /* ccache keeps -dc from the preprocessor, though it defines a macro. */
    EACH_STRING (word, command_line_read(ccache->argv).words)
        if (is_one_of(word, "-dc --device-c"))
            intent_stop_at(invocation, OPT_DC);
    exit(print_for_hashing(context, invocation));
}

static int preprocess_for_sccache(struct strings argv)
{
    struct command_line line = command_line_read(without_last(argv, 1));
    struct context *context = context_open(&line);
    struct invocation *invocation = context_parse(context, line.words);
    if (!cache_obstacle(invocation))
        return print_for_hashing(context, invocation);
    /* Here a failure would end the build, so the answer is one that never comes again. */
    printf(UNREADABLE_HEADER "/* %s */\n", unrepeatable_text());
    return 0;
}

/* The one nvcc command that does it all, and needs nothing of ours; or null. */
static struct step *replayable_step(struct context *context, struct invocation *invocation)
{
    if (cache_obstacle(invocation))
        return NULL;
    context->settings.job = JOB_EXPLAIN; /* we only plan, and will hear of no failure */
    struct stage *stages = stages_for(context, invocation);
    if (stages->next || context->route != ROUTE_NVCC || sccache_would_fail(context, invocation) ||
        relay_is_needed(context->compiler))
        return NULL;
    struct step *step = stage_steps(context, stages);
    bool is_alone = !step->next && !scratch_is_used();
    return is_alone && equal(step->command.argv.at[0], context->nvcc) ? step : NULL;
}

/* The look at the text spares most sources a run of the preprocessor. */
static bool needs_layouts_compared(const struct context *resolved, const struct invocation *invocation,
                                   const struct command_line *line)
{
    if (!hides_layouts(resolved, invocation) ||
        !text_gives_cause(resolved, invocation, invocation_value(invocation, OPT_INPUT)))
        return false;
    struct context *context = context_open(line);
    const UT_string *sides = preprocess(context, context_parse(context, line->words)).sides;
    return preprocessed_has_hazard(utstring_body(sides), utstring_len(sides));
}

static void add_to_key_of_steps(const struct command_line *line)
{
    struct context *context = context_open(line);
    struct preprocessed source = preprocess(context, context_parse(context, line->words));
    fprintf(stderr, "#$ SCCACHE_C_CUSTOM_CACHE_BUSTER=%s%s%s\n", source.key,
            assembler_reads_files(source.sides) ? unrepeatable_text() : "",
            environment("SCCACHE_C_CUSTOM_CACHE_BUSTER") ? environment("SCCACHE_C_CUSTOM_CACHE_BUSTER") : "");
}

/* sccache runs the steps of --dryrun itself, once we are gone. */
static int list_steps_for_sccache(struct strings argv)
{
    const char *kept = equal(from_end(argv, 3), "--keep-dir") ? from_end(argv, 2) : NULL;
    struct strings command = without_last(argv, kept ? 4 : 2);
    struct command_line line = command_line_read(command);
    struct context *context = context_open(&line);
    struct invocation *invocation = context_parse(context, line.words);
    bool is_cuda = intent_inputs(invocation) & ROLE_CUDA;
    struct step *step = replayable_step(context, invocation);
    if (step && !needs_layouts_compared(context, invocation, &line)) {
        /* It asks twice, and takes the variables from the answer without --keep-dir. */
        if (!kept)
            add_to_key_of_steps(&line);
        strings_extend(&step->command.argv, strings_after(argv, command.count));
        command_exec(&step->command);
    }
    /* sccache takes -keep out, and hands on what it finds in this directory. */
    if (kept && is_cuda)
        APPEND(&command, "--keep", "--keep-dir", kept);
    const char *words = shell_words(command);
    if (strchr(words, '\n') || strstr(words, "$PATH") || strchr(argv.at[0], '='))
        fail("sccache in front cannot pass on this command"
             "\n  note: it has a line break or $PATH in an argument, or a = in the compiler's path"
             "\n  fix: use --cross-launcher=sccache in its place");
    /* The only step is the command itself. These two words, idle for env, make sccache take it for nvcc's
       preprocessor, which it runs as it is and never stores. */
    fprintf(stderr, "#$ PATH=%s\n#$ env -u -E -u -D__NVCC__ %s\n", strings_join(program_directories(), ":"),
            words);
    return 0;
}

/* It sends a C file through -E once, and keeps the verdict whatever the toolkit or backend later is. */
static int identify_to_sccache(struct strings argv)
{
    (void)argv;
    puts("compiler_id=nvcc\ncompiler_version=nvcc-cross-" NVCC_CROSS_VERSION);
    return 0;
}

static bool is_sccaches_probe(const char *path)
{
    return equal(base_name(path), "testfile.c") && after_marker(read_text(path, MEBIBYTE), "compiler_id=");
}

static void answer_sccache(struct strings argv)
{
    const char *last = from_end(argv, 0);
    int (*answer)(struct strings) = NULL;
    if (equal(from_end(argv, 1), "--dryrun") && equal(last, "--keep"))
        answer = list_steps_for_sccache;
    else if (equal(from_end(argv, 1), "-E") && equal(last, "-Xcompiler=-P"))
        answer = preprocess_for_sccache;
    else if (equal(from_end(argv, 1), "-E") && is_sccaches_probe(last))
        answer = identify_to_sccache;
    if (answer && caller_named("sccache*"))
        exit(answer(argv));
}

/* ccache sets this for whatever it runs, which spares every other command the search. */
static const struct caller *ccache_in_front(void)
{
    return environment("CCACHE_DISABLE") ? caller_named("ccache*") : NULL;
}

void answer_cache_in_front(struct strings argv, const struct command_line *line)
{
    answer_sccache(argv);
    const struct caller *ccache = ccache_in_front();
    if (ccache)
        answer_ccache(ccache, line);
}

bool is_hashed_by_cache(const struct context *context, const struct invocation *invocation)
{
    const struct caller *cache = ccache_in_front();
    if (!invocation_has(invocation, OPT_PREPROCESS)) {
        if (cache)
            refuse_unasked(cache, context, invocation);
        return false;
    }
    cache = cache ? cache : is_one_of(caller_name(), "sccache*") ? caller_named("sccache*") : NULL;
    return cache && !strings_contain(cache->argv, "-E");
}

/* A cache sees all of such a command, but not the programs and rules behind it. Named as if they were
   headers, they count in its direct mode too. */
int preprocess_for_cache(const struct context *context, struct stage *stage)
{
    const struct step *step = stage_steps(context, stage);
    int status = command_run(&step->command);
    if (status != 0)
        return status;
    const char *output = intent_output(stage->invocation, NULL);
    FILE *file = output ? fopen(output, "a") : stdout;
    struct strings unseen = STRINGS(own_path(), real_path(step->command.argv.at[step->tool_index]));
    if (file)
        EACH_STRING (program, strings_concat(unseen, context->sources))
            fprintf(file, "# 1 \"%s\"\n/* %s */\n", escaped(program, "\\\""), program_stamp(program));
    if (!file || fflush(file) != 0)
        fail("cannot write the preprocessed source for the compiler cache: %s", strerror(errno));
    return 0;
}
