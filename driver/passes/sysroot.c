/* Makes the compiler use the sysroot's headers, startup files and libraries, and none of its own. */
#include "passes/passes.h"
#include "toolkit/choices.h"

/* cc takes that of its directory as it is: to compare it with the sysroot would cost more than a small
   link. */
static const char *overlay(const struct context *context, bool is_of_headers)
{
    const char *folder = is_of_headers ? OVERLAY_FOLDER "/headers" : OVERLAY_FOLDER;
    if (context->called_as == AS_NVCC)
        return generated_directory(
            context, is_of_headers ? header_overlay_tree(context->sysroot) : sysroot_overlay(context), folder,
            "overlays");
    const char *own = format("%s/%s", context->directory, folder);
    return is_directory(own) ? own : NULL;
}

static void add_headers(const struct context *context, struct invocation *invocation)
{
    struct item *first = invocation->items;
    invocation_insert(invocation, first, OPT_HOST_FLAG, format("--sysroot=%s", context->sysroot->root));
    invocation_note(invocation, "--sysroot=%s: the libc and libstdc++ of %s", context->sysroot->root,
                    context->target->name);
    /* With -nostdinc, gfortran would lose its own modules. */
    if (context->called_as == AS_FORTRAN)
        return;
    const char *corrected = overlay(context, true);
    if (corrected) {
        invocation_add_pair(invocation, OPT_HOST_FLAG, "-isystem", corrected);
        invocation_note(invocation, "-isystem: the sysroot's headers that are behind absolute symlinks");
    }
    struct strings for_c = sysroot_header_flags(context, false);
    EACH_STRING (flag, sysroot_header_flags(context, true))
        invocation_insert(invocation, first, OPT_HOST_FLAG, flag)->hidden_from =
            strings_contain(for_c, flag) ? 0 : ROLE_C | ROLE_LINK;
    if (for_c.count)
        invocation_note(invocation,
                        "%s and -idirafter: the compiler would prefer its own headers to the sysroot's",
                        for_c.at[0]);
}

void rewrite_sysroot(const struct context *context, struct invocation *invocation)
{

    EACH_ITEM (item, invocation) {
        const char *given = item_flag_value(item, "--sysroot", false);
        if (given && !same_file(given, context->sysroot->root))
            invocation_warn(invocation, "--sysroot=%s gives way to --cross-sysroot=%s", given,
                            context->sysroot->root);
        if (given)
            invocation_remove(invocation, item);
    }
    add_headers(context, invocation);
}

static void add_loader_directories(const struct context *context, struct invocation *invocation,
                                   const char *corrected)
{
    struct strings directories = sysroot_loader_directories(context);
    const char *links = corrected ? format("%s/" LOADER_OVERLAY, corrected) : NULL;
    if (links && is_directory(links))
        invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath-link", links);
    EACH_STRING (directory, directories)
        invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath-link", directory);
    if (directories.count)
        invocation_note(invocation, "-rpath-link: the target's loader also finds libraries in %s",
                        strings_join(directories, ", "));
}

void rewrite_sysroot_libraries(const struct context *context, struct invocation *invocation)
{

    struct strings system = sysroot_link_directories(context);
    const char *corrected = overlay(context, false);
    struct strings directories = strings_concat(STRINGS(corrected), system);
    /* Behind the command's own -L, but ahead of one that names such a directory itself: with the links in it
       dangling, the linker would take static libraries. */
    struct item *position = invocation->items;
    while (position && !(position->id == OPT_LIBRARY_PATH && is_one_of_files(position->value, system)))
        position = position->next;
    if (position)
        item_touch(position);
    bool is_only_libc = sysroot_is_only_libc(context->sysroot);
    add_loader_directories(context, invocation, corrected);
    EACH_STRING (directory, directories) {
        invocation_add(invocation, OPT_HOST_FLAG, format("-B%s", directory));
        /* A libc has no device code, and nvlink would complain of its empty archives. */
        if (!is_only_libc || !strings_contain(system, directory))
            invocation_insert(invocation, strings_contain(system, directory) ? NULL : position,
                              OPT_LIBRARY_PATH, directory);
        invocation_add_pair(invocation, OPT_LINKER_FLAG, "-rpath-link", directory);
    }
    if (directories.count)
        invocation_note(
            invocation,
            "-B, -L and -rpath-link: the compiler would prefer its own libraries to the sysroot's");
}

/* libtool and Meson look for libraries where -print-search-dirs and -print-file-name say. */
void rewrite_sysroot_question(const struct context *context, struct invocation *invocation)
{

    EACH_STRING (directory,
                 strings_concat(STRINGS(overlay(context, false)), sysroot_link_directories(context)))
        invocation_add(invocation, OPT_HOST_FLAG, format("-B%s", directory));
}

/* -isystem moves a directory that the compiler searches anyway to the front. If that is the C library's, the
   #include_next of the C++ library then finds nothing behind it. */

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
