/* An SDK's libraries need others that lie beside them, where the linker does not look. */
#include "base/paths.h"
#include "context/libc.h"
#include "link/passes.h"

void rewrite_neighbours(const struct context *context, struct invocation *invocation)
{
    struct strings directories = {0};
    EACH (const struct link_file, file, invocation->link->files) {
        const struct binary *binary = file->binary;
        if (!file->needed.count)
            continue;
        EACH_STRING (directory, STRINGS(directory_of(binary->path), directory_of(real_path(binary->path))))
            if (first_file(paths_under(directory, file->needed)) &&
                !is_one_of_files(directory, directories) &&
                !is_one_of_files(directory, sysroot_link_directories(context)) &&
                !is_one_of_files(directory, context->cuda.directories))
                strings_add(&directories, directory);
    }
    EACH_STRING (directory, directories) {
        invocation_note(invocation, "-rpath-link %s: a library there needs its neighbour", directory);
        invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath-link", directory);
    }
}
