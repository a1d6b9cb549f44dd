/* Puts the target's shims ahead of the system's headers. */
#include "passes/passes.h"
#include "probe/cache.h"

/* A shim may have a header that expands to "needed" only where the shim is. One without it always is. */
static struct strings shims_needed(struct strings directories, const struct compiler *compiler,
                                   const struct toolkit *toolkit)
{
    /* The comments are there for the cache, whose key is this text. */
    UT_string *source = buffer_new();
    buffer_add(source,
               format("#include <limits.h> /* %s, glibc %d */\n", compiler_text(compiler), compiler->glibc));
    for (size_t i = 0; i < directories.count; i++) {
        const char *file = format("%s/nvcc-cross-needed.h", directories.at[i]);
        const char *condition =
            is_file(file) ? format("#include \"%s\" /* %s */", file, file_identity(file)) : "needed";
        buffer_add(source, format("#define needed needed_%zu_\n%s\n#undef needed\n", i, condition));
    }
    struct strings argv = compiler_argv(compiler, true);
    APPEND(&argv, "-E", "-P", "-x", "c++", "-");
    strings_extend(&argv, toolkit_version_macros(toolkit));
    struct captured answer = probe_run(argv, utstring_body(source), NULL);

    struct strings needed = {0};
    for (size_t i = 0; i < directories.count; i++)
        if (answer.status != 0 || after_marker(answer.text, format("needed_%zu_", i)))
            strings_add(&needed, directories.at[i]);
    return needed;
}

void rewrite_shims(const struct context *context, struct invocation *invocation)
{
    struct strings directories = {0};
    EACH_STRING (shim, context->target->shims)
        strings_add_once(&directories, shim_directory(shim));
    if (!directories.count)
        return;
    /* Shims are inert where they are not needed, but a command that nvcc gets right should stay as it is. */
    if (!context->is_cross && context->route == ROUTE_NVCC && !context->libc_flags.count)
        directories = shims_needed(directories, context->compiler, context->toolkit);
    struct item *first = invocation->items;
    EACH_STRING (directory, directories) {
        struct item *flag = invocation_insert(invocation, first, OPT_HOST_FLAG, "-isystem");
        flag->argument = directory;
        /* Under nvcc, keeping them from other sources would cost a split, and they do no harm there. */
        flag->hidden_from = context->route == ROUTE_CLANG ? ROLE_C | ROLE_CXX | ROLE_LINK : 0;
        invocation_note(invocation, "-isystem %s: a shim of %s", directory, context->target->name);
    }
}
