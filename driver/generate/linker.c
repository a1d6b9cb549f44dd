#include "generate/linker.h"

#include "base/paths.h"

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
