#include "base/paths.h"
#include "base/process.h"
#include "context/libc.h"
#include "export/directory.h"

static void shell_export(UT_string *text, const char *names, const char *value)
{
    EACH_STRING (name, strings_split(value ? names : NULL, " "))
        buffer_add(text, format("export %s=%s\n", name, shell_quoted(value)));
}

static const char *shell_file(const struct toolkit_directory *directory)
{
    const char *path = directory->path;
    int gpu = directory->target->gpu.number;
    UT_string *text = buffer_new();
    buffer_add(text,
               NOTICE "# bin/ stays off PATH: Meson would take its nvcc for the build machine's too.\n");
    buffer_add(text, shell_guard(directory, "return"));
    shell_export(text, "CUDA_HOME CUDA_PATH CUDA_ROOT", path);
    shell_export(text, "NVCC CUDACXX CUDA_NVCC_EXECUTABLE PYTORCH_NVCC", directory->nvcc);
    shell_export(text, "CMAKE_TOOLCHAIN_FILE", format("%s/toolchain.cmake", path));
    shell_export(text, "CC", directory->c);
    shell_export(text, "CXX", directory->cxx);
    shell_export(text, "PKG_CONFIG_LIBDIR",
                 directory->context->is_cross ? strings_join(directory->package_directories, ":") : NULL);
    shell_export(text, "PKG_CONFIG_SYSROOT_DIR",
                 uses_sysroot_libc(directory->context) ? directory->root : NULL);
    shell_export(text, "AR", directory->ar);
    shell_export(text, "RANLIB", directory->ranlib);
    shell_export(text, "STRIP", directory->strip);
    shell_export(text, "TORCH_CUDA_ARCH_LIST", gpu ? format("%d.%d", gpu / 10, gpu % 10) : NULL);
    buffer_add(text, format("export LDFLAGS=%s\"${LDFLAGS:+ $LDFLAGS}\"\n",
                            shell_quoted(shell_words(directory->link_flags))));
    return utstring_body(text);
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
}
