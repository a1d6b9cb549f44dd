#include "store/generated.h"

#include "cmdline/options_file.h"
#include "cmdline/quoting.h"

bool relay_is_needed(const struct compiler *compiler)
{
    /* nvcc gives its shell the compiler's name unquoted. */
    bool is_plain = is_plain_word(base_name(compiler->path)) && quoting_encode(SYNTAX_WORD, compiler->path);
    return compiler->launcher.count || compiler->flags.count || !is_plain;
}

const char *relay_name(const struct compiler *compiler)
{
    return compiler->is_clang ? "clang++" : "g++";
}

/* The file that holds the command of the relay at `path`, whether or not it exists. */
static const char *relay_command_file(const char *path)
{
    return format("%s.nvcc-cross-relay", path);
}

struct tree relay_tree(const struct compiler *compiler)
{
    struct tree tree = {0};
    tree_add_text(&tree, relay_command_file(relay_name(compiler)),
                  options_text_join(compiler_argv(compiler, true)));
    tree_add_link(&tree, relay_name(compiler), own_path());
    return tree;
}

void relay_if_called(struct strings argv)
{
    const char *file = relay_command_file(argv.at[0]);
    if (!strchr(file, '/') || !is_file(file))
        return;
    struct command command = {.argv = options_file_read(file, FROM_OPTIONS_FILE, 0, NEW(struct file_budget))};
    strings_extend(&command.argv, strings_after(argv, 1));
    command_exec(&command);
}
