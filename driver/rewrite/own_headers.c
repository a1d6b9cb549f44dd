/* -isystem moves a directory that the compiler searches anyway to the front. If that is the C library's, the
   #include_next of the C++ library then finds nothing behind it. */
#include "base/paths.h"
#include "context/libc.h"
#include "rewrite/passes.h"

void rewrite_own_headers(const struct context *context, struct invocation *invocation)
{
    if (invocation_find_flag(invocation, "-nostdinc -nostdinc++ -nostdlibinc"))
        return;
    EACH_ITEM (item, invocation) {
        bool is_system = item->id == OPT_SYSTEM_INCLUDE || item_is_flag(item, "-isystem*");
        const char *directory = is_system ? item_include_directory(item) : NULL;
        if (!directory || !is_file(format("%s/stdlib.h", directory)) ||
            !is_file(format("%s/stdio.h", directory)))
            continue;
        /* The compiler was asked with this very flag, so its list says nothing. */
        struct strings own =
            strings_concat(uses_sysroot_libc(context) ? context->sysroot->c_includes : NO_STRINGS,
                           compiler_probe(*context->compiler, NO_STRINGS)->include_directories);
        if (is_one_of_files(directory, own))
            INVOCATION_DROP(invocation, item, "-isystem %s is left out: the compiler searches it in its turn",
                            directory);
    }
}
