/* --cross-explain: the edits as comments, and the commands as a script that does what a run would. */
#include "backend/stages.h"

static void print_comment(const char *text)
{
    printf("# %s\n", strings_join(strings_split(text, "\r\n"), "\n# "));
}

static const char *printf_format(const UT_string *content)
{
    UT_string *text = buffer_new();
    for (size_t i = 0; i < utstring_len(content); i++) {
        unsigned char byte = (unsigned char)utstring_body(content)[i];
        if (byte >= ' ' && byte <= '~' && !strchr("%\\'", byte) && (i || byte != '-'))
            buffer_add_char(text, (char)byte);
        else
            buffer_add(text, byte == '\n' ? "\\n" : format("\\%03o", byte));
    }
    return utstring_body(text);
}

/* Our temporary files end with this run, so the script makes its own. */
static void add_making(const char *path, struct strings *directories, UT_string *files)
{
    if (link_target(path)) {
        buffer_add(files, format("ln -s %s\n", shell_words(STRINGS(link_target(path), path))));
    } else if (is_directory(path)) {
        strings_add(directories, path);
        EACH_STRING (inner, paths_under(path, directory_names(path)))
            add_making(inner, directories, files);
    } else {
        const UT_string *content = read_file(path, SIZE_MAX);
        buffer_add(files,
                   format("printf '%s' >%s\n", content ? printf_format(content) : "", shell_quoted(path)));
    }
}

int explain_stages(const struct context *context, const struct invocation *invocation, struct stage *stages)
{
    struct strings lines = {0};
    EACH (struct stage, stage, stages)
        EACH (const struct step, step, stage_steps(context, stage))
            strings_add(&lines, command_text(&step->command));
    if (context->target)
        print_comment(
            format("target: %s (%s)", context->target->name, platform_text(context->target->platform)));
    if (context->toolkit)
        print_comment(format("toolkit: CUDA %s in %s", version_text(context->toolkit->version),
                             context->toolkit->tree.root));
    EACH_STRING (edit, *invocation->edits)
        print_comment(edit);

    EACH_STRING (setting, invocation->exports)
        printf("export %s\n", shell_quoted(setting));
    const char *script = strings_join(lines, "\n");
    bool needs_scratch = scratch_is_used() && strstr(script, base_name(scratch_directory()));
    if (needs_scratch) {
        struct strings directories = {0};
        UT_string *files = buffer_new();
        add_making(scratch_directory(), &directories, files);
        printf("mkdir -m 700 %s\n%s", shell_words(directories), utstring_body(files));
    }
    puts(script);
    if (needs_scratch)
        printf("rm -r %s\n", shell_quoted(scratch_directory()));
    return 0;
}
