#include "resolve/libc.h"

#include "probe/libraries.h"

struct strings machine_flags(const struct context *context, bool aligns_double)
{
    if (context->target->platform.cpu->machine != EM_386)
        return NO_STRINGS;
    if (!aligns_double)
        return STRINGS("-m32");
    /* The GPU aligns a double to 8 bytes, so every object that shares a struct with it must too. clang then
       rejects arrays of long double, which libstdc++'s special functions have. */
    return STRINGS("-m32", "-malign-double",
                   context->compiler->is_clang ? "-D_GLIBCXX_BITS_SPECFUN_H" : NULL);
}

bool uses_sysroot_libc(const struct context *context)
{
    return context->sysroot &&
           strings_contain(context->libc_flags, format("--sysroot=%s", context->sysroot->root));
}

bool has_system_sysroot(const struct context *context)
{
    return uses_sysroot_libc(context) && !sysroot_is_only_libc(context->sysroot);
}

bool has_newer_cxx_library(const struct context *context, const struct compiler *compiler)
{
    int gcc = context->is_system_known ? context->systems->gcc : 0;
    return gcc && !compiler->is_clang && VERSION_MAJOR(compiler->version) > VERSION_MAJOR(gcc) &&
           !(uses_sysroot_libc(context) && sysroot_gcc_directory(context->sysroot, 0));
}

const char *path_in_sysroot(const struct context *context, const char *path)
{
    if (!context->sysroot)
        return NULL;
    const char *root = context->sysroot->root;
    const char *outside = "";
    const char *inside = NULL;
    EACH_STRING (name, strings_split(absolute_path(path), "/")) {
        if (inside && !(equal(name, "..") && equal(sysroot_resolve(root, inside), root))) {
            inside = format("%s/%s", inside, name);
        } else {
            outside = format("%s/%s", outside, name);
            inside = same_file(outside, root) ? "" : NULL;
        }
    }
    return inside;
}

const char *installed_library(const struct context *context, const char *name, bool is_static)
{
    const char *multiarch = format("/usr/lib/%s", context->target->platform.cpu->multiarch);
    struct strings directories = context->sysroot ? context->sysroot->libraries : STRINGS(multiarch);
    if (!context->is_cross)
        directories = strings_concat(strings_split(environment("LIBRARY_PATH"), ":"),
                                     STRINGS(multiarch, "/usr/local/lib", "/usr/lib64", "/usr/lib"));
    return library_in(directories, name, is_static);
}

/* The NDK's and QNX's drivers know their own trees. */
static bool is_linux_sysroot(const struct context *context)
{
    return uses_sysroot_libc(context) && platform_is_linux(context->target->platform);
}

/* A libstdc++ is chosen for a gcc; clang takes the newest. */
static const char *gcc_directory(const struct context *context)
{
    return sysroot_gcc_directory(context->sysroot,
                                 context->compiler->is_clang ? 0 : context->compiler->version);
}

/* libstdc++'s headers use what an older gcc lacks, as those of 14 do _Float32. That gcc's own go well with
   the newer library. */
static bool has_newer_cxx_headers(const struct context *context)
{
    return !context->compiler->is_clang &&
           leading_number(base_name(gcc_directory(context))) > VERSION_MAJOR(context->compiler->version);
}

static bool holds_libc(const char *directory)
{
    return is_file(format("%s/stdio.h", directory)) || is_directory(format("%s/bits", directory));
}

/* Even with --sysroot=ROOT, Debian's cross gcc searches
       /usr/aarch64-linux-gnu/include/c++/12   its C++ library: kept only if ROOT has none for this gcc
       /usr/lib/gcc-cross/…/include            its own stddef.h and the like: kept
       /usr/aarch64-linux-gnu/include          its libc: left out
       ROOT/usr/include                        which would come too late
   so the whole list is given again. */
struct strings sysroot_header_flags(const struct context *context, bool is_for_cxx)
{
    if (!is_linux_sysroot(context) || strings_contain(context->libc_flags, "-nostdinc"))
        return NO_STRINGS;
    struct strings sysroots_cxx = sysroot_cxx_includes(context->sysroot, gcc_directory(context));
    bool prefers_sysroots_cxx = sysroots_cxx.count &&
                                !strings_contain(context->libc_flags, "-stdlib=libc++") &&
                                !has_newer_cxx_headers(context);
    struct strings cxx = {0};
    struct strings builtin = {0};
    bool finds_libc = false;
    bool has_other_libc = false;
    EACH_STRING (given, context->compiler->include_directories) {
        const char *directory = real_path(given);
        bool is_inside = is_within(directory, context->sysroot->root);
        bool is_cxx = strstr(directory, "/c++/") != NULL;
        if (!is_inside && (is_cxx ? prefers_sysroots_cxx : holds_libc(directory)))
            has_other_libc = true;
        else if (is_cxx || !is_inside)
            strings_add(is_cxx ? &cxx : &builtin, directory);
        else
            finds_libc |= holds_libc(directory);
    }
    if (finds_libc && !has_other_libc)
        return NO_STRINGS;

    /* clang keeps its own folder, and has a place for the C++ library that its CUDA headers count on. */
    bool is_clang = context->compiler->is_clang;
    struct strings flags = STRINGS(is_clang ? "-nostdlibinc" : "-nostdinc");
    if (is_for_cxx)
        strings_extend(&flags, strings_wrapped(is_clang ? "-stdlib++-isystem" : "-idirafter",
                                               cxx.count ? cxx : sysroots_cxx, ""));
    return strings_concat(
        flags, strings_wrapped("-idirafter", strings_concat(builtin, context->sysroot->c_includes), ""));
}

struct strings sysroot_link_directories(const struct context *context)
{
    return is_linux_sysroot(context) ? context->sysroot->libraries : NO_STRINGS;
}

struct strings sysroot_loader_directories(const struct context *context)
{
    return is_linux_sysroot(context) ? loader_directories(context->sysroot, context->target->platform)
                                     : NO_STRINGS;
}

struct tree sysroot_overlay(const struct context *context)
{
    if (!is_linux_sysroot(context))
        return (struct tree){0};
    struct tree tree = overlay_tree(context->sysroot, gcc_directory(context));
    if (context->target->platform.os == OS_GLIBC && sysroot_is_only_libc(context->sysroot))
        tree_add_tree(&tree, NULL, runtime_libraries_tree(context->linker));
    tree_add_tree(&tree, LOADER_OVERLAY,
                  corrected_links(context->sysroot, sysroot_loader_directories(context)));
    return tree;
}

int newest_glibc(const struct context *context)
{
    return context->is_system_known ? system_glibc(context->systems) : context->target->glibc;
}

bool has_newer_glibc(const struct context *context)
{
    int newest = newest_glibc(context);
    return newest && context->linker->glibc > newest && !uses_sysroot_libc(context);
}
