#include "export/directory.h"

#include "base/paths.h"
#include "base/process.h"
#include "context/cpu.h"
#include "context/libc.h"
#include "link/cuda_library.h"

static struct strings library_flags(const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    struct strings flags = machine_flags(context, false);
    if (context->target->qpp_config)
        strings_add(&flags, format("-V%s", context->target->qpp_config));
    if (uses_sysroot_libc(context))
        strings_add(&flags, format("--sysroot=%s", context->sysroot->root));
    if (directory->has_overlay)
        APPEND(&flags, format("-B%s/" OVERLAY_FOLDER, directory->path),
               format("-L%s/" OVERLAY_FOLDER, directory->path));
    return strings_concat(flags, strings_wrapped("-B", sysroot_link_directories(context), ""));
}

/* gcc warns if -mcpu and -march disagree, so ours is left out, and not merely put first. */
static const char *cpu_default_lines(const char *cpu)
{
    return format("cpu=-mcpu=%s\n"
                  "for word; do\n"
                  "    case $word in\n"
                  "    %s) cpu= ;;\n"
                  "    @*) grep -Eqs -e '-m(cpu|arch|tune)=|(^|[[:space:]])@' -- \"${word#@}\" && cpu= ;;\n"
                  "    esac\n"
                  "done\n",
                  shell_quoted(cpu), replace_all(CPU_FLAGS, " ", " | "));
}

/* Builds take a compiler for one word, and in a script its flags are safe from any CFLAGS. */
static const char *compiler_word(struct tree *tree, const struct toolkit_directory *directory,
                                 bool is_for_cxx)
{
    const struct context *context = directory->context;
    struct strings words =
        strings_concat(compiler_argv(context->linker, is_for_cxx), context->target->host_flags);
    strings_extend(&words, library_flags(directory));
    if (uses_sysroot_libc(context))
        strings_add(&words, format("-isystem%s/" OVERLAY_FOLDER "/headers", directory->path));
    strings_extend(&words, sysroot_header_flags(context, is_for_cxx));
    if (context->linker->is_clang && directory->has_overlay)
        strings_add(&words, "-Qunused-arguments");
    const char *cpu = board_cpu(context->target, context->linker);
    if (words.count == 1 && !cpu)
        return words.at[0];
    const char *driver =
        context->linker->is_clang ? (is_for_cxx ? "clang++" : "clang") : (is_for_cxx ? "g++" : "gcc");
    const char *name = format(COMPILERS_FOLDER "/%s-%s", context->target->triple, driver);
    tree_add_script(tree, name,
                    format("#!/bin/sh\n" NOTICE "%s%sexec %s%s \"$@\"\n", shell_guard(directory, "exit"),
                           cpu ? cpu_default_lines(cpu) : "", shell_words(words), cpu ? " $cpu" : ""));
    return format("%s/%s", directory->path, name);
}

static struct strings link_flags(const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    struct strings flags = STRINGS(format("-L%s/%s/lib", directory->path, directory->target_folder));
    struct strings own =
        STRINGS(context->is_cross ? "lib64" : NULL, directory->has_stubs ? NEEDED_FOLDER : NULL,
                directory->has_overlay ? OVERLAY_FOLDER : NULL);
    struct strings searched =
        strings_concat(paths_under(directory->path, own), sysroot_link_directories(context));
    strings_extend(&flags, strings_wrapped("-Wl,-rpath-link,", searched, ""));
    /* What the static runtime would have brought. */
    if (!directory->has_static_runtime)
        strings_extend(&flags, strings_wrapped("-l", runtime_system_libraries(context), ""));
    return flags;
}

/* The directory of one of the compiler's own libraries, or "". */
static const char *own_library_directory(const struct context *context, const char *name)
{
    const char *path = compiler_file(context->linker, NO_STRINGS, name);
    return path ? directory_of(real_path(path)) : "";
}

static const char *own_libc_root(const struct context *context)
{
    const char *directory = own_library_directory(context, "libc.so");
    if (ends_with(directory, "/sysroot/usr/lib64"))
        return directory_of(directory_of(directory));
    return ends_with(directory, "/lib") ? directory_of(directory) : NULL;
}

static struct strings emulator_words(const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    struct platform platform = context->target->platform;
    const char *qemu = find_program(platform.cpu->qemu);
    qemu = qemu ? qemu : find_program(format("%s-static", platform.cpu->qemu));
    if (!qemu || !context->is_cross || platform.os != OS_GLIBC)
        return NO_STRINGS;
    /* The compiler's libstdc++ runs only with the compiler's libc. */
    bool runs_sysroot = uses_sysroot_libc(context) && !sysroot_is_only_libc(context->sysroot);
    const char *root = runs_sysroot ? context->sysroot->root : own_libc_root(context);
    struct strings libraries = STRINGS(format("%s/lib64", directory->path));
    const char *cxx = runs_sysroot ? "" : own_library_directory(context, "libstdc++.so.6");
    if (runs_sysroot)
        strings_extend(&libraries, sysroot_link_directories(context));
    else if (*cxx && root && !is_within(cxx, root))
        strings_add(&libraries, cxx);
    return STRINGS(qemu, "-L", root ? root : "/", "-E",
                   format("LD_LIBRARY_PATH=%s", strings_join(libraries, ":")));
}

static struct strings package_directories(const struct context *context)
{
    const char *root = uses_sysroot_libc(context) ? context->sysroot->root : "";
    struct strings libraries = *root
                                   ? context->sysroot->libraries
                                   : STRINGS(format("/usr/lib/%s", context->target->platform.cpu->multiarch));
    return strings_wrapped("", strings_concat(libraries, STRINGS(format("%s/usr/share", root))),
                           "/pkgconfig");
}

static const char *binary_tool(const struct context *context, const char *name)
{
    const char *path = compiler_program(context->linker, name);
    return path ? format("%s/%s", real_path(directory_of(path)), base_name(path)) : NULL;
}

void choose_tools(struct tree *tree, struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    directory->c = compiler_word(tree, directory, false);
    directory->cxx = compiler_word(tree, directory, true);
    directory->link_flags = link_flags(directory);
    directory->cuda_link_flags = strings_concat(library_flags(directory), directory->link_flags);
    directory->package_directories = package_directories(context);
    directory->root = uses_sysroot_libc(context) ? context->sysroot->root : own_libc_root(context);
    directory->emulator = emulator_words(directory);
    directory->nvcc = format("%s/bin/nvcc", directory->path);
    directory->ar = binary_tool(context, "ar");
    directory->ranlib = binary_tool(context, "ranlib");
    directory->strip = binary_tool(context, "strip");
}
