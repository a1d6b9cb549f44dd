/* How CMake, Meson, Cargo and Go run the target's programs on this machine. */
#include "base/paths.h"
#include "context/libc.h"
#include "export/directory.h"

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
    bool runs_sysroot = has_system_sysroot(context);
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

void export_emulator(struct tree *tree, struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    struct strings words = emulator_words(directory);
    directory->root = uses_sysroot_libc(context) ? context->sysroot->root : own_libc_root(context);
    directory->emulator = words.count ? add_front(tree, directory, "libexec/run", "emulator", words) : NULL;
    /* go run and go test look for this name on PATH. */
    const char *for_go = format("go_linux_%s_exec", context->target->platform.cpu->go);
    if (directory->emulator && !find_program(for_go))
        tree_add_link(tree, format(EXEC_FOLDER "/%s", for_go), "../libexec/run");
}
