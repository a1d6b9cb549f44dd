/* Looks at what a command wrote, and takes it back if it is wrong. */
#include "base/cleanup.h"
#include "base/diag.h"
#include "base/paths.h"
#include "binary/binary.h"
#include "stages/stages.h"
#include "verify/output.h"

bool can_be_read_back(const char *output)
{
    return output && (is_file(output) || !path_exists(output));
}

/* --cross-check looks at its outputs itself, and reports what else it finds too. */
bool leaves_outputs_to_judge(const struct context *context, const struct invocation *invocation)
{
    return context->settings.job != JOB_CHECK && !invocation_has(invocation, OPT_DRYRUN, OPT_CLEAN) &&
           !intent_asks_compiler(invocation);
}

/* What a compiler builds for is remembered, and a script can change that without changing itself. */
static bool is_compiler_a_script(const struct context *context)
{
    EACH_STRING (word, strings_concat(context->compiler->launcher, STRINGS(context->compiler->path)))
        if (is_file(word) && !binary_cpu(word))
            return true;
    return false;
}

static void watch(struct table **files, const char *path)
{
    if (can_be_read_back(path))
        table_add(files, path, (void *)file_identity(path));
}

struct table *files_to_verify(const struct context *context, const struct invocation *invocation)
{
    enum phase phase = invocation->phase;
    struct table *files = NULL;
    if ((!context->is_cross && !context->systems) || !leaves_outputs_to_judge(context, invocation))
        return NULL;
    if (intent_links(invocation) || (phase == PHASE_ARCHIVE && is_compiler_a_script(context)))
        watch(&files, intent_output(invocation, NULL));
    else if (phase == PHASE_PTX ? context->systems != NULL
                                : phase == PHASE_COMPILE && is_compiler_a_script(context))
        EACH_ITEM (item, invocation)
            watch(&files, item_is_input(item, ROLE_SOURCE) ? intent_output(invocation, item->value) : NULL);
    return files;
}

void verify_stage(const struct context *context, const struct stage *stage)
{
    struct strings refusals = {0};
    EACH_ENTRY (file, stage->verified) {
        /* With -Wl,--version and the like, the linker succeeds and leaves an old file as it is. */
        bool is_written = !equal(file_identity(file->key), file->value);
        const char *refusal = is_written ? verify_output(context, stage->invocation, file->key) : NULL;
        if (refusal)
            cleanup_written(file->key);
        strings_add(&refusals, refusal);
    }
    if (refusals.count)
        fail("%s", strings_join(refusals, "\n"));
}
