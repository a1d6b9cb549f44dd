/* bin/cc and bin/c++: gcc's grammar and gcc's meaning, with the target's repairs. */
#include "base/diag.h"
#include "base/paths.h"
#include "cmdline/gcc_parse.h"
#include "cmdline/trial.h"
#include "commands/commands.h"
#include "resolve/resolve.h"
#include "rewrite/passes.h"

static struct command_line line_of(const struct front *front, struct strings words)
{
    struct command_line line = {.settings.cuda = front->directory};
    EACH_STRING (word, gcc_words_expanded(words))
        if (equal(word, "--cross-explain"))
            line.settings.explain = true;
        else if (starts_with(word, "--cross-"))
            fail("%s takes no %s, since it keeps the choices of %s; write another directory with that option",
                 front->job, word, front->directory);
        else
            strings_add(&line.words, word);
    return line;
}

static struct strings cpu_flags(const struct invocation *invocation)
{
    struct strings flags = {0};
    EACH_ITEM (item, invocation)
        strings_add(&flags, item_is_flag(item, "-m* -f*") ? item->value : NULL);
    return flags;
}

/* A project that asks whether -mavx2 works must hear that it does not. CMake passes the project's other flags
   too, so the compile goes on, and the answer is in the words that only its check of a flag looks for. */
static void answer_cmake(struct strings asked, const struct context *context,
                         const struct invocation *invocation)
{
    EACH_STRING (flag, asked)
        if (!strings_contain(cpu_flags(invocation), flag))
            warn("unrecognized option %s for %s", flag, context->target->name);
}

int run_as_gcc(const struct front *front, struct strings words)
{
    leave_exec_folder();
    struct command_line line = line_of(front, words);
    if (!is_file(format("%s/" FROZEN_FILE, front->directory)))
        fail("%s is incomplete or damaged; regenerate it with: %s", front->directory, front->command);
    struct context *context = context_open(&line);
    context->called_as = equal(front->job, "c++") ? AS_CXX : AS_CC;
    struct invocation *invocation = gcc_parse(line.words, context->called_as == AS_CXX);
    bool is_hashed = is_hashed_by_cache(context, invocation);
    if (!is_hashed)
        warn_once_in_build(context, invocation);
    struct strings asked = trial_of(invocation) == TRIAL_BY_MESSAGE ? cpu_flags(invocation) : NO_STRINGS;
    context->needs_only_headers = intent_phase(invocation) != PHASE_LINK;
    resolve(context, invocation);
    rewrite(context, invocation);
    answer_cmake(asked, context, invocation);

    struct stage *stages = BOXED(struct stage, .planner = plan_gcc, .invocation = invocation);
    struct table *verified = files_to_verify(context, invocation);
    if (verified)
        stages->next = BOXED(struct stage, .invocation = invocation, .verified = verified);
    if (line.settings.explain)
        return explain_stages(context, invocation, stages);
    return is_hashed ? preprocess_for_cache(context, stages)
                     : run_stages(context, stages, invocation->advice);
}
