/* The variables that lead a build to the directory's tools. */
#include "base/paths.h"
#include "base/process.h"
#include "base/version.h"
#include "cmdline/trial.h"
#include "context/libc.h"
#include "context/python.h"
#include "export/directory.h"
#include "probe/repeats.h"

#define SITE_FILE "libexec/config.site"

static void set(struct strings *settings, const char *names, const char *value)
{
    if (value)
        strings_extend(settings, strings_wrapped("", strings_split(names, " "), format("=%s", value)));
}

static const char *as_variable(const char *name)
{
    UT_string *text = buffer_new();
    for (const char *c = name; *c; c++)
        buffer_add_char(text, (char)(*c == '-' ? '_' : *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c));
    return utstring_body(text);
}

struct strings build_variables(const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    int gpu = directory->target->gpu.number;
    struct strings settings = {0};
    set(&settings, "CUDA_HOME CUDA_PATH CUDA_ROOT CUDAPATH CUDA_DIR CUDA_INSTALL_PATH", directory->path);
    set(&settings, "NVCC CUDACXX CUDA_NVCC_EXECUTABLE PYTORCH_NVCC", directory->nvcc);
    set(&settings, "CMAKE_TOOLCHAIN_FILE", format("%s/toolchain.cmake", directory->path));
    set(&settings, "CC", directory->c);
    set(&settings, "CXX", directory->cxx);
    set(&settings, "PKG_CONFIG_LIBDIR",
        context->is_cross ? strings_join(directory->package_directories, ":") : NULL);
    set(&settings, "PKG_CONFIG_SYSROOT_DIR", uses_sysroot_libc(context) ? directory->root : NULL);
    set(&settings, "PKG_CONFIG", directory->pkg_config);
    EACH_STRING (name, STRINGS("ar", "ranlib", "strip", "nm", "objcopy", "objdump"))
        set(&settings, as_variable(name), table_get(directory->binutils, name));
    set(&settings, "TORCH_CUDA_ARCH_LIST", gpu ? format("%d.%d", gpu / 10, gpu % 10) : NULL);
    return settings;
}

/* Not a cache's link of that name, which would look on PATH again, and find the target's. */
static const char *native_program(const char *name)
{
    EACH_STRING (path, strings_wrapped("", program_directories(), format("/%s", name)))
        if (is_program(path) && !is_one_of(base_name(real_path(path)), "ccache sccache distcc icecc"))
            return absolute_path(path);
    return NULL;
}

/* The user's own choice stays, but a plain name would now mean the target's. */
static void set_native(struct strings *settings, const char *names, const char *program)
{
    EACH_STRING (name, strings_split(names, " ")) {
        struct strings words = {0};
        EACH_STRING (word, strings_split(environment(name), " "))
            strings_add(&words, !strchr(word, '/') && native_program(word) ? native_program(word) : word);
        set(settings, name, words.count ? strings_join(words, " ") : native_program(program));
    }
}

static const char *rust_triple(struct platform platform)
{
    const char *cpu = platform.cpu->machine == EM_ARM     ? "armv7"
                      : platform.cpu->machine == EM_PPC64 ? "powerpc64le"
                      : platform.cpu->machine == EM_RISCV ? "riscv64gc"
                                                          : platform.cpu->name;
    bool is_arm = platform.cpu->machine == EM_ARM;
    if (platform.os == OS_ANDROID)
        return format("%s-linux-android%s", cpu, is_arm ? "eabi" : "");
    if (platform.os == OS_QNX)
        return format("%s-unknown-nto-qnx710", cpu);
    return format("%s-unknown-linux-%s%s", cpu, platform.os == OS_MUSL ? "musl" : "gnu",
                  !is_arm                  ? ""
                  : platform.is_soft_float ? "eabi"
                                           : "eabihf");
}

static void set_for_cargo(struct strings *settings, const struct toolkit_directory *directory)
{
    const char *triple = rust_triple(directory->target->platform);
    const char *own = rust_triple(build_platform());
    set(settings, "CARGO_BUILD_TARGET", triple);
    set(settings, format("CARGO_TARGET_%s_LINKER", as_variable(triple)), directory->c);
    set(settings, format("CARGO_TARGET_%s_RUNNER", as_variable(triple)), directory->emulator);
    set(settings, "PKG_CONFIG_ALLOW_CROSS", "1");
    if (!equal(own, triple))
        set_native(settings, format("CARGO_TARGET_%s_LINKER", as_variable(own)), "cc");
}

/* python/sitecustomize.py does the rest, in each interpreter that starts. */
static void set_for_python(struct strings *settings, const struct context *context)
{
    int python = targets_python(context);
    const char *ending = python_module_ending(context);
    set(settings, "_PYTHON_HOST_PLATFORM", format("linux-%s", context->target->platform.cpu->name));
    set(settings, "NVCC_CROSS_MODULE_ENDING", ending);
    set(settings, "SETUPTOOLS_EXT_SUFFIX",
        python ? format(".cpython-%d%d-%s", VERSION_MAJOR(python), VERSION_MINOR(python), ending) : ".so");
    set(settings, "PYTHONPATH",
        strings_join(STRINGS(shipped_path("build-support/python"), environment("PYTHONPATH")), ":"));
}

struct strings exec_variables(const struct toolkit_directory *directory)
{
    const struct context *context = directory->context;
    struct strings settings = {0};
    if (!context->is_cross)
        return settings;
    set_native(&settings, "CC_FOR_BUILD BUILD_CC HOST_CC HOSTCC", "cc");
    set_native(&settings, "CXX_FOR_BUILD BUILD_CXX HOST_CXX HOSTCXX", "c++");
    set_native(&settings, "AR_FOR_BUILD HOST_AR", "ar");
    set(&settings, "CONFIG_SITE",
        strings_join(STRINGS(format("%s/" SITE_FILE, directory->path), environment("CONFIG_SITE")), " "));
    set(&settings, "MESON", format("%s/" EXEC_FOLDER "/meson", directory->path));
    set_for_cargo(&settings, directory);
    if (platform_is_linux(context->target->platform))
        set_for_python(&settings, context);
    return settings;
}

static const char *export_line(const char *setting)
{
    return format("export %.*s=%s\n", (int)strcspn(setting, "="), setting,
                  shell_quoted(after_marker(setting, "=")));
}

/* Read by every configure script of autoconf, in place of --host and --build. */
static const char *site_file(const struct toolkit_directory *directory)
{
    return format(NOTICE "build_alias=${build_alias:-%s}\n"
                         "host_alias=${host_alias:-%s}\n"
                         "test \"$host_alias\" = \"$build_alias\" || cross_compiling=yes\n"
                         "export " GIVEN_FLAGS_VARIABLE "=\"$CPPFLAGS $CFLAGS $CXXFLAGS $LDFLAGS\"\n",
                  build_triple(), directory->target->triple);
}

void export_environment(struct tree *tree, struct toolkit_directory *directory)
{
    tree_add_text(tree, "env.sh",
                  format(NOTICE
                         "# bin/ stays off PATH: Meson would take its nvcc for the build machine's too.\n"
                         "%s%sexport LDFLAGS=\"${LDFLAGS:-}\"\n",
                         shell_guard(directory, "return"),
                         strings_join(strings_mapped(build_variables(directory), export_line), "")));
    if (!directory->context->is_cross)
        return;
    tree_add_text(tree, SITE_FILE, site_file(directory));
    const char *path = shell_quoted(directory->path);
    tree_add_text(tree, EXEC_SCRIPT,
                  format(NOTICE ". %s/env.sh\nexport PATH=%s/" EXEC_FOLDER
                                ":\"$PATH\" CONFIG_SITE=%s/" SITE_FILE " " BUILD_VARIABLE
                                "=\"${" BUILD_VARIABLE ":-$$}\"\n",
                         path, path, path));
}
