#include "base/paths.h"
#include "base/process.h"
#include "context/libc.h"
#include "export/directory.h"

static void set(struct strings *settings, const char *names, const char *value)
{
    if (value)
        strings_extend(settings, strings_wrapped("", strings_split(names, " "), format("=%s", value)));
}

struct strings build_variables(const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    int gpu = directory->target->gpu.number;
    struct strings settings = {0};
    set(&settings, "CUDA_HOME CUDA_PATH CUDA_ROOT", directory->path);
    set(&settings, "NVCC CUDACXX CUDA_NVCC_EXECUTABLE PYTORCH_NVCC", directory->nvcc);
    set(&settings, "CMAKE_TOOLCHAIN_FILE", format("%s/toolchain.cmake", directory->path));
    set(&settings, "CC", directory->c);
    set(&settings, "CXX", directory->cxx);
    set(&settings, "PKG_CONFIG_LIBDIR",
        context->is_cross ? strings_join(directory->package_directories, ":") : NULL);
    set(&settings, "PKG_CONFIG_SYSROOT_DIR", uses_sysroot_libc(context) ? directory->root : NULL);
    set(&settings, "AR", directory->ar);
    set(&settings, "RANLIB", directory->ranlib);
    set(&settings, "STRIP", directory->strip);
    set(&settings, "TORCH_CUDA_ARCH_LIST", gpu ? format("%d.%d", gpu / 10, gpu % 10) : NULL);
    return settings;
}

static const char *export_line(const char *setting)
{
    return format("export %.*s=%s\n", (int)strcspn(setting, "="), setting,
                  shell_quoted(after_marker(setting, "=")));
}

static const char *shell_file(const struct toolkit_directory *directory)
{
    return format(NOTICE "# bin/ stays off PATH: Meson would take its nvcc for the build machine's too.\n"
                         "%s%sexport LDFLAGS=%s\"${LDFLAGS:+ $LDFLAGS}\"\n",
                  shell_guard(directory, "return"),
                  strings_join(strings_mapped(build_variables(directory), export_line), ""),
                  shell_quoted(shell_words(directory->link_flags)));
}

/* Scripts, as a compiler that is run through a link looks for its parts under the link's name. */
static void add_plain_names(struct tree *tree, const char *names, const char *program)
{
    EACH_STRING (name, strings_split(program ? names : NULL, " "))
        tree_add_script(tree, format(EXEC_FOLDER "/%s", name),
                        format("#!/bin/sh\n" NOTICE "exec %s \"$@\"\n", shell_quoted(program)));
}

static const char *uname_script(const struct toolkit_directory *directory)
{
    const char *real = is_program("/usr/bin/uname") ? "/usr/bin/uname" : "/bin/uname";
    return format("#!/bin/sh\n" NOTICE "# Put this folder first on PATH for a configure script that refuses "
                  "CUDA unless uname names the target.\n"
                  "case \"$*\" in\n-m | -p | -i | --machine) echo %s ;;\n*) exec %s \"$@\" ;;\nesac\n",
                  directory->target->platform.cpu->name, real);
}

void environment_files_add(struct tree *tree, const struct toolkit_directory *directory)
{
    tree_add_text(tree, "env.sh", shell_file(directory));
    tree_add_script(tree, "configure-bin/uname", uname_script(directory));
    if (!directory->context->settings.exec.count)
        return;
    add_plain_names(tree, "cc gcc", directory->c);
    add_plain_names(tree, "c++ g++", directory->cxx);
    add_plain_names(tree, "nvcc", directory->nvcc);
    add_plain_names(tree, "ar", directory->ar);
    add_plain_names(tree, "ranlib", directory->ranlib);
    add_plain_names(tree, "strip", directory->strip);
    tree_add_script(tree, EXEC_FOLDER "/uname", uname_script(directory));
}
