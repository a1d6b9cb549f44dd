/* bin/cc, bin/c++, gfortran and ld: their own grammar and meaning, with the target's repairs. */
#include "backend/cache_in_front.h"
#include "cmdline/parse.h"
#include "cmdline/trial.h"
#include "passes/passes.h"
#include "probe/repeated_warnings.h"
#include "resolve/resolve.h"
#include "toolkit/build_environment.h"
#include "toolkit/jobs.h"

static struct command_line line_of(const struct front *front, struct strings words)
{
    struct command_line line = {.settings.cuda = front->directory};
    EACH_STRING (word, gcc_words_expanded(words))
        if (is_one_of(word, "--cross-explain --cross-allow=*"))
            settings_apply(&line.settings, word);
        else if (starts_with(word, "--cross-"))
            fail("%s takes no %s, since it keeps the choices of %s"
                 "\n  fix: write another directory with that option",
                 front->job, word, front->directory);
        else
            strings_add(&line.words, word);
    return line;
}

/* A project that asks whether -mavx2 works must hear that it does not. */
static void restore_flag_on_trial(const struct context *context, const char *flag,
                                  struct invocation *invocation)
{
    if (!flag || flag_for_board_cpu(context, flag) || invocation_find_flag(invocation, flag))
        return;
    invocation_note(invocation, "%s stays: the build asks whether the compiler takes it", flag);
    invocation_add(invocation, OPT_HOST_FLAG, flag);
}

static int last_definition(const struct invocation *invocation, const char *start)
{
    const char *value = NULL;
    EACH_ITEM (item, invocation)
        if (item->id == OPT_DEFINE && starts_with(item->value, start))
            value = item->value + strlen(start);
    return leading_number(value);
}

/* Another nvcc takes us for its host compiler. Each gives its tools the variables of its profile. */
static void check_calling_nvcc(const struct context *context, const struct invocation *invocation)
{
    int major = last_definition(invocation, "__CUDACC_VER_MAJOR__=");
    int minor = last_definition(invocation, "__CUDACC_VER_MINOR__=");
    if (major && VERSION(major, minor) != context->toolkit->version && environment("_HERE_"))
        fail("the build runs this machine's nvcc, of CUDA %d.%d, but %s has CUDA %s\n  fix: %s", major, minor,
             context->target->name, version_text(context->toolkit->version),
             environment(BUILD_VARIABLE)
                 ? "make it run the nvcc on PATH and not one by its full path, as with: make NVCC=nvcc"
                 : "run this command under --cross-exec too, which puts the target's nvcc first on PATH");
}

/* A clang that is told to compile for something else, such as BPF or a GPU alone, is not the target's
   compiler. */
static bool is_for_other_machine(const struct front *front, struct strings words)
{
    const char *triple = option_value(words, NULL, "--target");
    triple = triple ? triple : option_value(words, NULL, "-target");
    return strings_contain(words, "--cuda-device-only") || strings_contain(words, "--offload-device-only") ||
           (triple && platform_of_triple(triple).cpu != choices_of(front)->target.platform.cpu);
}

static void take_role(struct context *context, const struct front *front)
{
    context->called_as = equal(front->job, "c++")       ? AS_CXX
                         : equal(front->job, "fortran") ? AS_FORTRAN
                         : equal(front->job, "ld")      ? AS_LD
                                                        : AS_CC;
    if (!front->words.count)
        return;
    context->called_program = find_program(front->words.at[0]);
    if (!context->called_program && context->called_as == AS_FORTRAN)
        fail("there is no Fortran compiler for %s here"
             "\n  fix: install %s (on Debian and Ubuntu: sudo apt install gfortran-%s)",
             context->target->name, front->words.at[0], context->target->triple);
    if (!context->called_program)
        fail("%s is gone\n  fix: install it again, or regenerate %s with: %s", front->words.at[0],
             front->directory, front->command);
}

int run_as_gcc(const struct front *front, struct strings words)
{
    leave_exec_folder();
    struct command_line line = line_of(front, words);
    if (front->words.count && starts_with(base_name(front->words.at[0]), "clang") &&
        is_for_other_machine(front, line.words)) {
        build_note_use();
        command_exec(&(struct command){.argv = strings_concat(front->words, words)});
    }
    if (!is_file(format("%s/" CHOICES_FILE, front->directory)))
        front_fail_damaged(front);
    struct context *context = context_open(&line);
    take_role(context, front);
    struct invocation *invocation = context->called_as == AS_LD
                                        ? ld_parse(line.words)
                                        : gcc_parse(line.words, context->called_as == AS_CXX);
    bool is_hashed = is_hashed_by_cache(context, invocation);
    if (!is_hashed)
        warn_once_in_build(context, invocation);
    /* cc-rs and libtool take any message in a trial for a no. */
    are_warnings_off = is_trial(invocation);
    const char *on_trial = flag_on_trial(invocation);
    context->needs_only_headers = invocation->phase != PHASE_LINK;
    resolve(context, invocation);
    check_calling_nvcc(context, invocation);
    run_passes(context, invocation, BEFORE_COMPILES);
    restore_flag_on_trial(context, on_trial, invocation);

    struct stage *stages = stages_of(context, invocation);
    if (line.settings.job == JOB_EXPLAIN)
        return explain_stages(context, invocation, stages);
    return is_hashed ? preprocess_for_cache(context, stages)
                     : run_stages(context, stages, invocation->advice);
}
