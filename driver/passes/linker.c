/* A cross gcc looks for another linker only under its target's name, which lld and mold are not installed
   by. */
#include "passes/passes.h"

#include "toolkit/choices.h"

struct tree linker_tree(const char *name)
{
    struct tree tree = {0};
    const char *file = format("ld.%s", name);
    const char *program = find_program(file);
    /* Debian has only ld.lld-19 without its package lld. */
    EACH_STRING (directory, program_directories())
        program = program ? program : first_file(paths_matching(directory, format("%s-[0-9]*", file)));
    if (program)
        EACH_STRING (link, STRINGS(file, "ld"))
            tree_add_link(&tree, link, absolute_path(program));
    return tree;
}

/* -fuse-ld=lld and -fuse-ld=mold, for a cross gcc. */
void rewrite_linker(const struct context *context, struct invocation *invocation)
{
    const struct item *flag = invocation_find_flag(invocation, "-fuse-ld=*");
    const char *name = flag ? after_marker(flag->value, "=") : NULL;
    if (!is_one_of(name, OTHER_LINKERS) || context->linker->is_clang)
        return;
    const char *directory =
        generated_directory(context, linker_tree(name), format(LINKERS_FOLDER "/%s", name), "linkers");
    /* The compiler may have one of its own, or else says that there is none. */
    if (!directory)
        return;
    invocation_note(invocation, "-B%s: a cross gcc looks for %s under another name", directory, name);
    invocation_insert(invocation, invocation->items, OPT_HOST_FLAG, format("-B%s", directory));
    if (context->linker->version >= (equal(name, "mold") ? VERSION(12, 1) : VERSION(9, 0)))
        return;
    EACH_ITEM (item, invocation)
        if (item_is_flag(item, "-fuse-ld=*"))
            INVOCATION_DROP(invocation, item, "%s is left out: this gcc does not have it, and takes that ld",
                            item->value);
}
