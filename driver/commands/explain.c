#include "base/cleanup.h"
#include "base/paths.h"
#include "base/version.h"
#include "commands/commands.h"

#include <stdio.h>

static void print_comment(const char *text)
{
    printf("# %s\n", replace_all(text, "\n", "\n# "));
}

int explain_stages(const struct context *context, const struct invocation *invocation, struct stage *stages)
{
    struct strings lines = {0};
    bool is_staged = false;
    EACH (struct stage, stage, stages) {
        is_staged |= stage != stages && !stage->preview;
        strings_add(&lines, stage->preview ? format("# then, %s", stage->preview) : NULL);
        EACH (const struct step, step, stage->preview ? NULL : stage_steps(context, stage))
            strings_add(&lines, step->action
                                    ? format("# then nvcc-cross would %s", first_line(step->description))
                                    : command_text(&step->command));
    }
    if (context->target)
        print_comment(
            format("target: %s (%s)", context->target->name, platform_text(context->target->platform)));
    if (context->toolkit)
        print_comment(format("toolkit: CUDA %s in %s", version_text(context->toolkit->version),
                             context->toolkit->tree.root));
    if (context->route == ROUTE_HOST)
        print_comment("nothing of CUDA is compiled or linked, so the host compiler does it all");
    EACH_STRING (edit, *invocation->edits)
        print_comment(edit);
    if (is_staged)
        print_comment("the link is checked again once the objects exist");

    struct strings folders = scratch_is_used() ? paths_matching(scratch_directory(), "*") : NO_STRINGS;
    bool needs_scratch = false;
    EACH_STRING (line, lines)
        needs_scratch |= folders.count && after_marker(line, scratch_directory());
    if (needs_scratch)
        printf("mkdir -m 700 %s %s\n", shell_quoted(scratch_directory()), shell_words(folders));
    EACH_STRING (line, lines)
        puts(line);
    if (needs_scratch)
        printf("rm -r %s\n", shell_quoted(scratch_directory()));
    return 0;
}
